// Sorts records with a function that compares them.
#include <stdio.h>

typedef struct { int key; double weight; char tag[8]; } Record;

static int byKey(const Record *a, const Record *b) { return (a->key > b->key) - (a->key < b->key); }

static void sort(Record *r, int low, int high, int (*compare)(const Record *, const Record *)) {
  if (low >= high) return;
  Record pivot = r[high];
  int i = low;
  for (int j = low; j < high; j++)
    if (compare(&r[j], &pivot) < 0) {
      Record t = r[i];
      r[i++] = r[j];
      r[j] = t;
    }
  r[high] = r[i];
  r[i] = pivot;
  sort(r, low, i - 1, compare);
  sort(r, i + 1, high, compare);
}

int main(void) {
  static Record r[1000];
  for (int i = 0; i < 1000; i++) r[i] = (Record){i * 7919 % 5003, i * 0.5, "item"};
  sort(r, 0, 999, byKey);
  printf("%d %.1f %s\n", r[500].key, r[500].weight, r[500].tag);
}
