// Sixty-four threads make objects that each have a mutex.
#include <pthread.h>
#include <stdlib.h>

int main(void) {
#pragma omp parallel num_threads(64)
  {
#pragma omp barrier
    for (;;) {
      pthread_mutex_t *mutex = malloc(sizeof *mutex);
      pthread_mutex_init(mutex, NULL);
      pthread_mutex_lock(mutex);
      pthread_mutex_unlock(mutex);
    }
  }
}
