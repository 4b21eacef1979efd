#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t ready = PTHREAD_COND_INITIALIZER;

void *wake(void *unused) {
  pthread_cond_signal(&ready);
  return NULL;
}

// The signal is lost if it comes first. In the third execution the wait ends spuriously.
int main(void) {
  pthread_t other;
  pthread_create(&other, NULL, wake, NULL);
  pthread_mutex_lock(&lock);
  pthread_cond_wait(&ready, &lock);
  printf("woken");
}

//= executions: 3
//= outcome: "woken"
//= deadlock at line 19
