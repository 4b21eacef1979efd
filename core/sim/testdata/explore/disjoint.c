#include <omp.h>
#include <stdio.h>

int main(void) {
  int squares[64];
#pragma omp parallel for num_threads(16)
  for (int i = 0; i < 64; i++)
    squares[i] = i * i;
  printf("%d", squares[63]);
}

//= executions: 1
//= outcome: "3969"
