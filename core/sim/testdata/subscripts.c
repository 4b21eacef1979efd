#include <stdio.h>
#include <stdlib.h>
struct record {
  int counts[4];
  int total;
  struct { int x, y; } points[2];
  int more[2];
  char name[2];
} record;
int grid[3][4];
int main(int argc, char **argv) {
  int four = argc + 3;
  record.counts[four] = 7;          // want out-of-bounds: index 4 .* has 4 elements, and what lies there is 'record
  record.points[argc + 1].y = 2;    // want out-of-bounds: index 2
  grid[0][4] = 1;                   // want out-of-bounds: what lies there is 'grid\[1\]\[0\]'
  for (int i = 1; i < 3; i++)
    grid[i][0] += grid[i][-argc];   // want out-of-bounds: index -1

  // These are allowed.
  int *end = &grid[0][four], *flat = &grid[0][0];
  struct record *longer = calloc(1, sizeof record + 8);
  longer->name[four] = 'x';
  printf("%d %d %d\n", record.total, flat[four], (int)(end - flat));
}
