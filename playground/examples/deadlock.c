#include <omp.h>
#include <stdio.h>

omp_lock_t lock[2];
int balance[2] = {100, 100};

void transfer(int from, int to, int amount) {
  omp_set_lock(&lock[from]);
  omp_set_lock(&lock[to]);
  balance[from] -= amount;
  balance[to] += amount;
  omp_unset_lock(&lock[to]);
  omp_unset_lock(&lock[from]);
}

int main(void) {
  omp_init_lock(&lock[0]);
  omp_init_lock(&lock[1]);

  #pragma omp parallel sections
  {
    #pragma omp section
    transfer(0, 1, 10);
    #pragma omp section
    transfer(1, 0, 25);
  }
  printf("%d and %d\n", balance[0], balance[1]);
  return 0;
}
