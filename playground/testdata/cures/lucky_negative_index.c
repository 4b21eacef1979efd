#include <stdio.h>
static int cost(int x, int other) { return other ? (x + 6) * x * (x + 6) * x : (x - 7) * (x - 7); }
int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  int best = cost(0, other); int at = 0;
#pragma omp parallel for
  for (int x = -20; x <= 20; x++) { int c = cost(x, other); if (c < best) { best = c; at = x; } }
  printf("%d %d\n", best, at);
}
