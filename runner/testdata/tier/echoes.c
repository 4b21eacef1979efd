// A check that is skipped or hoisted must be one that could not have failed.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

struct node {
  int key, weight;
  struct node *next;
};

int grid[8][8], turns[8];

int twice(int *a, int *at, int isMoved) {
  int first = a[*at];
  if (isMoved)
    *at += 4;
  return first + a[*at];
}

int either(int *a, int i, int isFirst) {
  int first = 0;
  if (isFirst)
    first = a[i];
  return first + a[i];
}

int freed(int *a, int isFreed) {
  int first = *a;
  if (isFreed)
    free(a);
  return first + *a;
}

int weigh(struct node *list) {
  int total = 0;
  for (; list; list = list->next)
    total += list->key + list->weight;
  return total;
}

// The store comes before the fault, so it must have happened when that is reported.
void fill(int row, int scale, int divisor) {
  for (int j = 0; j < 8; j++) {
    turns[j]++;
    grid[row][j] = row * scale + 64 / divisor + j;
  }
}

int main(int argc, char **argv) {
  int *a = calloc(4, sizeof *a), at = 1;
  struct node *last = calloc(1, sizeof *last), first = {1, 2, last};
  for (int i = 0; i < 20; i++) {
    fill(i % 8, i, 1);
    at = 1 + twice(a, &at, 0) + either(a, i % 4, i % 2) + freed(a, 0) + weigh(&first) - 3;
  }
  switch (atoi(argv[1])) {
  case 0: // none
    break;
  case 1: // out-of-bounds
    return twice(a, &at, 1);
  case 2: // out-of-bounds
    return either(a, 4, 0);
  case 3: // use-after-free
    return freed(a, 1);
  case 4: // out-of-bounds
    first.next = calloc(1, sizeof(int));
    return weigh(&first);
  case 5: // undefined-behavior
    fill(2, INT_MAX, 1);
    fill(3, INT_MAX, 1);
    break;
  case 6: // undefined-behavior
    fill(2, 1, 0);
    break;
  case 7: // out-of-bounds
    fill(8, 1, 1);
    break;
  }
  printf("%d %d\n", grid[2][7], turns[0]);
  return 0;
}
