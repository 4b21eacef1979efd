// tile and unroll, alone and under other directives.
#include <omp.h>
#include <stdio.h>

static void alone(int n) {
#pragma omp tile sizes(2, 3)
  for (int i = 0; i < n; i++)
    for (int j = 8; j > 0; j -= 2)
      printf("%d%d ", i, j);
  puts("");
#pragma omp tile sizes(2, 2)
#pragma omp tile sizes(1, 2)
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < n; j++)
      printf("%d%d ", i, j);
  puts("");
#pragma omp unroll full
  for (int i = 0; i < 4; i++)
    printf("%d ", i);
#pragma omp unroll partial(3)
  for (int i = 0; i < 2 * n; i++)
    printf("%d ", i);
#pragma omp unroll
  for (int i = n; i > 0; i--)
    printf("%d ", i);
  puts("");
}

static void shared_out(int n) {
  int owner[6][6] = {0};
#pragma omp parallel for collapse(2) schedule(static, 1) num_threads(3)
#pragma omp tile sizes(2, 4)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      owner[i][j] = omp_get_thread_num() + 1;
#pragma omp parallel for schedule(static, 1) num_threads(2)
#pragma omp unroll partial(2)
  for (int j = 0; j < n; j++)
    owner[5][j] = omp_get_thread_num() + 7;
  for (int i = 0; i < 36; i++)
    printf("%d%s", owner[i / 6][i % 6], i % 6 == 5 ? "\n" : "");
}

int main(void) {
  alone(5);
  shared_out(5);
}
