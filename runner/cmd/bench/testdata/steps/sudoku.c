// Solves a sudoku by backtracking.
#include <stdbool.h>
#include <stdio.h>

int grid[9][9] = {{5, 3, 0, 0, 7, 0, 0, 0, 0}, {6, 0, 0, 1, 9, 5, 0, 0, 0}, {0, 9, 8, 0, 0, 0, 0, 6, 0},
                  {8, 0, 0, 0, 6, 0, 0, 0, 3}, {4, 0, 0, 8, 0, 3, 0, 0, 1}, {7, 0, 0, 0, 2, 0, 0, 0, 6},
                  {0, 6, 0, 0, 0, 0, 2, 8, 0}, {0, 0, 0, 4, 1, 9, 0, 0, 5}, {0, 0, 0, 0, 8, 0, 0, 7, 9}};

bool fits(int row, int column, int digit) {
  for (int i = 0; i < 9; i++)
    if (grid[row][i] == digit || grid[i][column] == digit) return false;
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      if (grid[row - row % 3 + i][column - column % 3 + j] == digit) return false;
  return true;
}

bool solve(int cell) {
  if (cell == 81) return true;
  int row = cell / 9, column = cell % 9;
  if (grid[row][column]) return solve(cell + 1);
  for (int digit = 1; digit <= 9; digit++)
    if (fits(row, column, digit)) {
      grid[row][column] = digit;
      if (solve(cell + 1)) return true;
      grid[row][column] = 0;
    }
  return false;
}

int main(void) {
  bool isSolved = solve(0);
  printf("%d %d\n", isSolved, grid[8][0]);
}
