// Threads that each take some rows of a product, and throw darts.
#include <pthread.h>
#include <stdio.h>

#define N 24
#define THREADS 4
typedef struct { int first, last; unsigned seed; long hits; } Work;
int a[N][N], b[N][N], c[N][N];
long total;
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static double uniform(unsigned *seed) {
  *seed = *seed * 1103515245 + 12345;
  return (*seed >> 16 & 0x7fff) / 32768.0;
}

void *work(void *argument) {
  Work *w = argument;
  for (int i = w->first; i < w->last; i++)
    for (int j = 0; j < N; j++)
      for (int k = 0; k < N; k++) c[i][j] += a[i][k] * b[k][j];
  for (int i = 0; i < 1000; i++) {
    double x = uniform(&w->seed), y = uniform(&w->seed);
    if (x * x + y * y <= 1) w->hits++;
  }
  pthread_mutex_lock(&lock);
  total += w->hits;
  pthread_mutex_unlock(&lock);
  return NULL;
}

int main(void) {
  pthread_t threads[THREADS];
  Work works[THREADS];
  for (int i = 0; i < N * N; i++) a[i / N][i % N] = b[i % N][i / N] = i % 7;
  for (int t = 0; t < THREADS; t++) {
    works[t] = (Work){t * N / THREADS, (t + 1) * N / THREADS, t + 1, 0};
    pthread_create(&threads[t], NULL, work, &works[t]);
  }
  for (int t = 0; t < THREADS; t++) pthread_join(threads[t], NULL);
  printf("%d %ld\n", c[5][6], total);
}
