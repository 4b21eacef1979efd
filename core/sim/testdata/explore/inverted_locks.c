#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

pthread_mutex_t forks[2] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};

void *dine(void *seat) {
  pthread_mutex_lock(&forks[seat != NULL]);
  pthread_mutex_lock(&forks[seat == NULL]);
  pthread_mutex_unlock(&forks[0]);
  pthread_mutex_unlock(&forks[1]);
  return NULL;
}

int main(void) {
  pthread_t other;
  pthread_create(&other, NULL, dine, &other);
  dine(NULL);
  pthread_join(other, NULL);
}

//= executions: 3
//= outcome: ""
//= deadlock at line 10
