// Blocks, variable-length arrays and locks.
#include <omp.h>
#include <pthread.h>
#include <stdlib.h>

int main(void) {
#pragma omp parallel
  for (int i = 0; i < 20000; i++) {
    char array[100 + i % 7];
    array[i % 100] = 1;
    pthread_mutex_t *mutex = malloc(sizeof *mutex);
    pthread_mutex_init(mutex, NULL);
    pthread_mutex_lock(mutex);
    pthread_mutex_unlock(mutex);
    pthread_mutex_destroy(mutex);
    free(mutex);
    omp_lock_t lock;
    omp_init_lock(&lock);
    omp_destroy_lock(&lock);
  }
}
