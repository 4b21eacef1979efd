// Sorts by merging halves.
#include <stdio.h>

static void merge(int *a, int *spare, int low, int middle, int high) {
  int i = low, j = middle, k = low;
  while (i < middle && j < high) spare[k++] = a[i] <= a[j] ? a[i++] : a[j++];
  while (i < middle) spare[k++] = a[i++];
  while (j < high) spare[k++] = a[j++];
  for (k = low; k < high; k++) a[k] = spare[k];
}

static void sort(int *a, int *spare, int low, int high) {
  if (high - low < 2) return;
  int middle = (low + high) / 2;
  sort(a, spare, low, middle);
  sort(a, spare, middle, high);
  merge(a, spare, low, middle, high);
}

int a[2000], spare[2000];

int main(void) {
  for (int i = 0; i < 2000; i++) a[i] = i * 7919 % 10007;
  sort(a, spare, 0, 2000);
  printf("%d %d\n", a[10], a[1990]);
}
