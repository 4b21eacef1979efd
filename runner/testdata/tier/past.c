// Histories drop the accesses that all threads know of. Each case has many rounds, so that some are dropped.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { N = 64, ROUNDS = 300 };
int cells[N], early;
atomic_int isOver;
pthread_barrier_t barrier;

// Each cell is last written in another round. Each round reads early, and so could drop its write.
void step(int round, int i) {
  if (cells[i] + early >= 0 && (round + i) % 7 == 0 && round < 4 * i)
    cells[i]++;
}

void rounds(int threads) {
#pragma omp parallel num_threads(threads)
  for (int round = 0; round < ROUNDS; round++) {
#pragma omp single
    if (round == 1)
      early = 1;
#pragma omp for
    for (int i = 0; i < N; i++)
      step(round, i);
  }
}

void *worker(void *half) {
  for (int round = 0; round < ROUNDS; round++) {
    if (round == 1 && half)
      early = 1;
    pthread_barrier_wait(&barrier);
    for (int i = half ? N / 2 : 0, end = i + N / 2; i < end; i++)
      step(round, i);
    pthread_barrier_wait(&barrier);
  }
  atomic_store_explicit(&isOver, 1, memory_order_relaxed);
  return 0;
}

// It learns that the rounds are over in a way that orders nothing.
void *idle(void *unused) {
  while (!atomic_load_explicit(&isOver, memory_order_relaxed))
    usleep(1000);
  return unused;
}

void *outsider(void *unused) {
  idle(unused);
  printf("%d\n", early);
  return 0;
}

int main(int argc, char **argv) {
  pthread_t a, b, c;
  pthread_barrier_init(&barrier, 0, 2);
  switch (atoi(argv[1])) {
  case 0: // none
    rounds(4);
    rounds(2);
    rounds(4);
    break;
  case 1: // data-race
    pthread_create(&c, 0, outsider, 0);
    rounds(3);
    atomic_store_explicit(&isOver, 1, memory_order_relaxed);
    pthread_join(c, 0);
    break;
  case 2: // none
    pthread_create(&a, 0, worker, 0);
    pthread_create(&b, 0, worker, &b);
    pthread_join(a, 0);
    printf("%d\n", early);
    pthread_join(b, 0);
    break;
  case 3: // data-race
    // The thread that main joins knows nothing of the rounds.
    pthread_create(&c, 0, idle, 0);
    pthread_create(&a, 0, worker, 0);
    pthread_create(&b, 0, worker, &b);
    pthread_join(c, 0);
    printf("%d\n", early);
    pthread_join(a, 0);
    pthread_join(b, 0);
    break;
  }
  return 0;
}
