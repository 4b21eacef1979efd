// Sorts by swapping neighbours, and stops early once a pass swaps nothing.
#include <stdbool.h>
#include <stdio.h>

static void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }

void sort(int a[], int n) {
  for (int i = 0; i < n - 1; i++) {
    bool swapped = false;
    for (int j = 0; j < n - i - 1; j++)
      if (a[j] > a[j + 1]) {
        swap(&a[j], &a[j + 1]);
        swapped = true;
      }
    if (!swapped) break;
  }
}

int main(void) {
  int a[300];
  for (int i = 0; i < 300; i++) a[i] = i * 7919 % 1009;
  sort(a, 300);
  printf("%d %d %d\n", a[0], a[150], a[299]);
}
