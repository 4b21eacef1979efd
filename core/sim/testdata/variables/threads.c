#include <omp.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
pthread_mutex_t mutexes[2];   // mutexes: pthread_mutex_t[2] = {unlocked, locked by thread 0}
pthread_cond_t changed;       // changed: pthread_cond_t = no thread waits
pthread_rwlock_t table;       // table: pthread_rwlock_t = locked for reading by thread 0
sem_t slots;                  // slots: sem_t = count 2
omp_lock_t lock;              // lock: omp_lock_t = locked by thread 0
atomic_uint count = -1;       // count: atomic_uint = 4294967295
_Thread_local int own = 3;    // own: int = 3
void stop(void) {}
void *rest(void *nothing) { return nothing; }
int main(void) {
  pthread_t helper;           // helper: pthread_t = thread 1, which has ended
  pthread_create(&helper, 0, rest, 0);
  pthread_join(helper, 0);
  pthread_mutex_t raw;        // raw: pthread_mutex_t = not set
  pthread_mutex_lock(&mutexes[1]);
  pthread_rwlock_rdlock(&table);
  sem_init(&slots, 0, 3);
  sem_wait(&slots);
  omp_init_lock(&lock);
  omp_set_lock(&lock);
  stop();
  return own - 3;
}
