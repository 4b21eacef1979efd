#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { N = 3 };
static void together(void *(*body)(void *)) {
  pthread_t threads[N];
  long sum = 0;
  for (long i = 0; i < N; i++) pthread_create(&threads[i], NULL, body, (void *)i);
  for (int i = 0; i < N; i++) {
    void *result;
    pthread_join(threads[i], &result);
    sum += (intptr_t)result;
  }
  printf("results %ld\n", sum);
}

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static long turn;
static void *in_turn(void *me) {
  pthread_mutex_lock(&mutex);
  while (turn != (long)me) pthread_cond_wait(&changed, &mutex);
  printf("turn %ld\n", turn++);
  pthread_cond_broadcast(&changed);
  pthread_mutex_unlock(&mutex);
  pthread_exit(me);
}

static pthread_barrier_t barrier;
static int cells[N];
static void *in_phases(void *me) {
  long serial = 0;
  for (int phase = 0; phase < 3; phase++) {
    int left = cells[((long)me + 1) % N];
    serial += pthread_barrier_wait(&barrier) == PTHREAD_BARRIER_SERIAL_THREAD;
    cells[(long)me] = left + (long)me;
    pthread_barrier_wait(&barrier);
  }
  return (void *)serial;
}

static pthread_rwlock_t rw = PTHREAD_RWLOCK_INITIALIZER;
static pthread_spinlock_t spin;
static sem_t slots;
static int written, spun, admitted;
static void *with_locks(void *me) {
  pthread_rwlock_wrlock(&rw);
  written++;
  pthread_rwlock_unlock(&rw);
  pthread_rwlock_rdlock(&rw);
  long some = written > 0;
  pthread_rwlock_unlock(&rw);
  while (pthread_spin_trylock(&spin)) sched_yield();
  spun++;
  pthread_spin_unlock(&spin);
  sem_wait(&slots);
  admitted++;
  sem_post(&slots);
  return (void *)some;
}

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t key;
static _Atomic int destroyed;
static void destroy(void *value) { destroyed += *(int *)value, free(value); }
static void make_key(void) { puts("once"), pthread_key_create(&key, destroy); }
static void *with_key(void *me) {
  pthread_once(&once, make_key);
  int *value = malloc(sizeof *value);
  *value = 10 + (long)me;
  pthread_setspecific(key, value);
  return (void *)(long)(pthread_getspecific(key) == value && pthread_equal(pthread_self(), pthread_self()));
}

static void varieties(int type) {
  pthread_mutexattr_t attributes;
  pthread_mutex_t m;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, type);
  pthread_mutex_init(&m, &attributes);
  printf("%d", pthread_mutex_lock(&m));
  printf(" %d", pthread_mutex_lock(&m));
  printf(" %d", pthread_mutex_trylock(&m));
  for (int i = 0; i < 4; i++) printf(" %d", pthread_mutex_unlock(&m));
  printf(" %d\n", pthread_mutex_destroy(&m));
}

static void *outlive(void *main_thread) {
  pthread_join(*(pthread_t *)main_thread, NULL);
  puts("last");
  return NULL;
}
static void goodbye(void) { puts("goodbye"); }

int main(void) {
  together(in_turn);
  pthread_barrier_init(&barrier, NULL, N);
  together(in_phases);
  pthread_barrier_destroy(&barrier);
  pthread_spin_init(&spin, 0), sem_init(&slots, 0, 1);
  together(with_locks), together(with_key);
  printf("%d %d %d %d %d\n", cells[0], written, spun, admitted, destroyed);
  varieties(PTHREAD_MUTEX_RECURSIVE), varieties(PTHREAD_MUTEX_ERRORCHECK);

  struct timespec past = {1, 0};
  pthread_mutex_lock(&mutex);
  printf("%d\n", pthread_cond_timedwait(&changed, &mutex, &past) == ETIMEDOUT);
  sem_wait(&slots);
  printf("%d", sem_trywait(&slots));
  printf(" %d\n", errno == EAGAIN);

  static pthread_t first, last;
  pthread_attr_t detached;
  pthread_attr_init(&detached);
  pthread_attr_setdetachstate(&detached, PTHREAD_CREATE_DETACHED);
  first = pthread_self();
  atexit(goodbye);
  pthread_create(&last, &detached, outlive, &first);
  pthread_exit(NULL);
}
