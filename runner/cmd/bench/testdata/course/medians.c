// The median of each row of samples, by qsort.
#include <stdio.h>
#include <stdlib.h>

#define ROWS 1000
#define COLUMNS 1001
int samples[ROWS][COLUMNS];

int compare(const void *a, const void *b) {
  int x = *(const int *)a, y = *(const int *)b;
  return (x > y) - (x < y);
}

int main(void) {
  long total = 0;
#pragma omp parallel for reduction(+ : total)
  for (int row = 0; row < ROWS; row++) {
    unsigned seed = row;
    for (int i = 0; i < COLUMNS; i++)
      samples[row][i] = rand_r(&seed) % 10000;
    qsort(samples[row], COLUMNS, sizeof(int), compare);
    total += samples[row][COLUMNS / 2];
  }
  printf("%ld\n", total);
}
