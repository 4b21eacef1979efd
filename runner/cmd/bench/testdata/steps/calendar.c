// Walks through the days of some years.
#include <stdbool.h>
#include <stdio.h>

typedef struct { int year, month, day; } Date;

static bool isLeap(int year) { return (year % 4 == 0 && year % 100 != 0) || year % 400 == 0; }

static int daysIn(int month, int year) {
  switch (month) {
  case 4: case 6: case 9: case 11: return 30;
  case 2: return isLeap(year) ? 29 : 28;
  default: return 31;
  }
}

static Date after(Date d) {
  if (++d.day > daysIn(d.month, d.year)) {
    d.day = 1;
    if (++d.month > 12) {
      d.month = 1;
      d.year++;
    }
  }
  return d;
}

static int compare(Date a, Date b) {
  if (a.year != b.year) return a.year < b.year ? -1 : 1;
  if (a.month != b.month) return a.month < b.month ? -1 : 1;
  return a.day < b.day ? -1 : a.day > b.day;
}

int main(void) {
  int weekday = 1, unlucky = 0;
  for (Date d = {1990, 1, 1}, end = {2020, 6, 15}; compare(d, end) < 0; d = after(d)) {
    if (weekday == 5 && d.day == 13) unlucky++;
    weekday = (weekday + 1) % 7;
  }
  printf("%d\n", unlucky);
}
