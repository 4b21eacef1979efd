#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

void *talk(void *unused) {
  putchar('a');
  putchar('b');
  return NULL;
}

int main(void) {
  pthread_t other;
  pthread_create(&other, NULL, talk, NULL);
}

//= executions: 3
//= outcome: ""
//= outcome: "a"
//= outcome: "ab"
//= api-misuse at line 14
