#include <stdio.h>

struct s { int n; };

void f(const int c, int *p, double d, struct s s) {
  c = 1;
  p = d;
  d %= 2;
  *d;
  s + 1;
  if (d = 0)
    printf("%d %s\n", d);
  break;
}
