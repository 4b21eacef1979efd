#include <stdio.h>

int total;
extern int ready;
void add_squares(int count), add_cubes(int count);

int main(void) {
#pragma omp parallel num_threads(4)
#pragma omp for
  for (int i = 0; i < 8; i++) (i % 2 ? add_squares : add_cubes)(i);
  printf("ready %d, total %d\n", ready, total);
}
