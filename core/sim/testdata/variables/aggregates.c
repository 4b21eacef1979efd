#include <string.h>
struct account { unsigned id; double total; char owner[8]; };
typedef struct { int ready : 1; unsigned level : 3, spare : 9; } flags;
struct account bank[2] = {{1, 0.5, "ann"}}; // bank: struct account[2] = {{id = 1, total = 0.5, owner = "ann"}, {id = 0, total = 0, owner = ""}}
int zeros[100] = {7};                       // zeros: int[100] = {7, 0 <99 times>}
void stop(void) {}
int main(void) {
  struct account half;                      // half: struct account = {id = 4, total = not set, owner = not set}
  half.id = 4;
  struct { short x, y; } inRegisters;       // inRegisters: struct {...} = {x = -1, y = not set}
  inRegisters.x = -1;
  union { int i; unsigned char b[4]; } u;   // u: union {...} = {i = 258, b = {2, 1, 0, 0}}
  u.i = 258;
  flags f;                                  // f: flags = {ready = -1, level = 5, spare = not set}
  f.ready = -1, f.level = 5;
  char text[16];                            // text: char[16] = "a\tb"
  strcpy(text, "a\tb");
  char open[4];                             // open: char[4] = "o" and the rest not set
  open[0] = 'o';
  int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};  // grid: int[2][3] = {{1, 2, 3}, {4, 5, 6}}
  int n = 2, m = 3;                         // n: int = 2
                                            // m: int = 3
  int rows[n][m];                           // rows: int[2][3] = {{not set, not set, 8}, not set}
  rows[0][2] = 8;
  stop();
  return 0;
}
