// A search of a maze by breadth.
#include <stdbool.h>
#include <stdio.h>

enum { H = 40, W = 60 };
typedef struct { int row, column; } Cell;
static const int dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
char maze[H][W];
int steps[H][W];

static bool isOpen(Cell c) {
  return c.row >= 0 && c.row < H && c.column >= 0 && c.column < W && maze[c.row][c.column] != '#';
}

int main(void) {
  static Cell queue[H * W];
  int head = 0, tail = 0;
  for (int r = 0; r < H; r++)
    for (int c = 0; c < W; c++) {
      maze[r][c] = (r * 7 + c * c) % 11 == 3 ? '#' : '.';
      steps[r][c] = -1;
    }
  steps[0][0] = 0;
  queue[tail++] = (Cell){0, 0};
  while (head < tail) {
    Cell at = queue[head++];
    for (int d = 0; d < 4; d++) {
      Cell to = {at.row + dr[d], at.column + dc[d]};
      if (!isOpen(to) || steps[to.row][to.column] != -1) continue;
      steps[to.row][to.column] = steps[at.row][at.column] + 1;
      queue[tail++] = to;
    }
  }
  printf("%d %d\n", tail, steps[H - 1][W - 1]);
}
