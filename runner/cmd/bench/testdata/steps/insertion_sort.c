// Sorts by insertion, and then searches by halving.
#include <stdio.h>
#include <stdlib.h>

void sort(int *a, size_t n) {
  for (size_t i = 1; i < n; i++) {
    int key = a[i];
    size_t j = i;
    while (j > 0 && a[j - 1] > key) {
      a[j] = a[j - 1];
      j--;
    }
    a[j] = key;
  }
}

int search(const int *a, int n, int key) {
  int low = 0, high = n - 1;
  while (low <= high) {
    int middle = low + (high - low) / 2;
    if (a[middle] == key) return middle;
    if (a[middle] < key) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

int main(void) {
  int n = 400, found = 0, *a = malloc(n * sizeof *a);
  for (int i = 0; i < n; i++) a[i] = i * 7919 % 2003;
  sort(a, n);
  for (int key = 0; key < 3000; key++)
    if (search(a, n, key) >= 0) found++;
  printf("%d\n", found);
  free(a);
}
