#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdio.h>
#include <unistd.h>

static int first;

static void *report(void *_) {
  cpu_set_t set;
  char name[16];
  pthread_getaffinity_np(pthread_self(), sizeof set, &set);
  pthread_getname_np(pthread_self(), name, sizeof name);
  printf("%s: %d core, the first %d %d\n", name, CPU_COUNT(&set), CPU_ISSET(first, &set), sched_getcpu() == first);
  return 0;
}

static void affinity(void) {
  cpu_set_t all, one, both;
  pthread_attr_t attributes;
  pthread_t thread;
  printf("%d\n", sched_getaffinity(0, sizeof all, &all));
  while (!CPU_ISSET(first, &all)) first++;
  CPU_ZERO(&one);
  printf("%d", sched_setaffinity(0, sizeof one, &one)), printf(" %d\n", errno == EINVAL);
  CPU_SET(first, &one), CPU_SET(900, &one), CPU_SET(5000, &one);
  CPU_AND(&both, &all, &one), CPU_CLR(900, &one);
  printf("%d %d\n", CPU_EQUAL(&both, &one), pthread_setname_np(pthread_self(), "far too long a name") == ERANGE);
  pthread_setname_np(pthread_self(), "worker");
  pthread_attr_init(&attributes), pthread_attr_setaffinity_np(&attributes, sizeof one, &one);
  pthread_create(&thread, &attributes, report, 0), pthread_join(thread, 0);
  sched_setaffinity(getpid(), sizeof one, &one);
  pthread_create(&thread, 0, report, 0), pthread_join(thread, 0);
  cpu_set_t *large = CPU_ALLOC(2000);
  size_t size = CPU_ALLOC_SIZE(2000);
  CPU_ZERO_S(size, large);
  CPU_SET_S(1999, size, large);
  printf("%zu %d\n", size, CPU_COUNT_S(size, large));
  CPU_FREE(large);
}

static void priorities(void) {
  pthread_attr_t attributes;
  struct sched_param wish = {7};
  size_t guard;
  int policy;
  pthread_attr_init(&attributes), pthread_attr_getguardsize(&attributes, &guard);
  printf("%zu %d\n", guard, pthread_attr_setscope(&attributes, PTHREAD_SCOPE_PROCESS));
  printf("%d", pthread_attr_setschedparam(&attributes, &wish));
  pthread_attr_setschedpolicy(&attributes, SCHED_RR);
  printf(" %d\n", pthread_attr_setschedparam(&attributes, &wish));
  printf("%d %d %d\n", sched_get_priority_min(SCHED_FIFO), sched_get_priority_max(SCHED_RR), sched_get_priority_max(77));
  pthread_getschedparam(pthread_self(), &policy, &wish), pthread_setconcurrency(3);
  printf("%d %d %d\n", policy, wish.sched_priority, pthread_getconcurrency());
}

static void named_semaphores(void) {
  char name[32];
  int value;
  sprintf(name, "/heddle-test-%d", getpid());
  printf("%d", sem_open(name, 0) == SEM_FAILED), printf(" %d\n", errno);
  sem_t *made = sem_open(name, O_CREAT, 0600, 2), *found = sem_open(name, 0);
  printf("%d", sem_open(name, O_CREAT | O_EXCL, 0600, 1) == SEM_FAILED), printf(" %d\n", errno);
  sem_wait(made), sem_getvalue(found, &value), sem_close(made), sem_close(found);
  printf("%d %d", value, sem_unlink(name)), printf(" %d\n", sem_unlink(name));
}

int main(void) { affinity(), priorities(), named_semaphores(); }
