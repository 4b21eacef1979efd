#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

atomic_int first, second;

void *publish(void *unused) {
  for (int i = 0; i < 3; i++)
    first = i;
  second = 1;
  return NULL;
}

int main(void) {
  pthread_t other;
  pthread_create(&other, NULL, publish, NULL);
  assert(second);
  printf("%d", first);
  pthread_join(other, NULL);
}

//= executions: 2
//= outcome: "2"
//= assertion at line 18
