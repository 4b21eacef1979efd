#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER, held = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t key;
static pthread_t sleeper;
static sem_t started, asked, empty;

static void say(void *text) { puts(text); }
static void unlock(void *mutex) { printf("trylock %d\n", pthread_mutex_trylock(mutex)), pthread_mutex_unlock(mutex); }

static void deeper(void) {
  pthread_cleanup_push(say, "inner");
  sem_post(&started);
  for (;;) sleep(1);
  pthread_cleanup_pop(0);
}

static void *sleeps(void *_) {
  pthread_setspecific(key, "destructor");
  pthread_cleanup_push(say, "outer");
  pthread_cleanup_push(say, "popped and run");
  pthread_cleanup_pop(1);
  pthread_cleanup_push(say, "popped only");
  pthread_cleanup_pop(0);
  deeper();
  pthread_cleanup_pop(0);
  return 0;
}

static void *waits_for_signal(void *_) {
  pthread_mutex_lock(&lock);
  pthread_cleanup_push(unlock, &lock);
  sem_post(&started);
  for (;;) pthread_cond_wait(&never, &lock);
  pthread_cleanup_pop(0);
  return 0;
}

static void *waits_for_post(void *_) { return sem_post(&started), sem_wait(&empty), "too late"; }
static void *joins(void *_) { return sem_post(&started), pthread_join(sleeper, 0), "too late"; }
static void *pauses(void *_) { return pause(), "too late"; }

static void *tests(void *_) {
  pthread_cleanup_push(free, malloc(8));
  sem_post(&started);
  for (;;) pthread_testcancel();
  pthread_cleanup_pop(0);
  return 0;
}

static void *defers(void *_) {
  int old = -1;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &old);
  sem_post(&started), sem_wait(&asked);
  usleep(10), pthread_testcancel();
  printf("was %d, invalid %d\n", old, pthread_setcancelstate(2, 0) == EINVAL);
  pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, &old);
  pthread_testcancel();
  return "too late";
}

static void *has_no_point(void *_) {
  sem_post(&started);
  while (sem_trywait(&asked)) sched_yield();
  return "finished";
}

static void *computes(void *_) {
  pthread_cleanup_push(say, "interrupted");
  pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, 0);
  sem_post(&started);
  for (volatile unsigned turns = 0;; turns++) {}
  pthread_cleanup_pop(0);
  return 0;
}

static void *locks(void *_) {
  pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, 0);
  return sem_post(&started), pthread_mutex_lock(&held), "too late";
}

static void *exits(void *_) {
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, 0);
  pthread_cleanup_push(say, "on exit");
  sem_post(&started);
  pthread_exit("exited");
  pthread_cleanup_pop(0);
}

static void stall(void) { sem_post(&started), sem_wait(&empty); }
static void announce(void) { puts("second attempt"); }
static void *initialises(void *_) { return pthread_once(&once, stall), "too late"; }

static void stop(pthread_t thread) {
  void *result;
  pthread_cancel(thread);
  sem_post(&asked);
  pthread_join(thread, &result);
  sem_trywait(&asked);
  puts(result == PTHREAD_CANCELED ? "cancelled" : result);
}

int main(void) {
  void *(*routines[])(void *) = {sleeps, waits_for_signal, waits_for_post, joins, tests, defers, has_no_point,
                                 computes, locks, exits, initialises};
  sem_init(&started, 0, 0), sem_init(&asked, 0, 0), sem_init(&empty, 0, 0);
  pthread_key_create(&key, say);
  pthread_mutex_lock(&held);
  pthread_create(&sleeper, 0, pauses, 0);
  for (int i = 0; i < sizeof routines / sizeof *routines; i++) {
    pthread_t thread;
    pthread_create(&thread, 0, routines[i], 0);
    sem_wait(&started);
    stop(thread);
  }
  printf("still runs %d\n", pthread_tryjoin_np(sleeper, 0) == EBUSY);
  stop(sleeper);
  pthread_once(&once, announce);
  return pthread_cond_destroy(&never) + pthread_mutex_destroy(&lock);
}
