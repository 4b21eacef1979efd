#include <pthread.h>
#include <stdio.h>

void say(void *text) { printf("%s", (char *)text); }

void *work(void *unused) {
  pthread_cleanup_push(say, "second");
  pthread_cleanup_push(say, "first,");
  pthread_testcancel();
  pthread_cleanup_pop(0);
  pthread_testcancel();
  pthread_cleanup_pop(0);
  return NULL;
}

int main(void) {
  pthread_t other;
  pthread_create(&other, NULL, work, NULL);
  pthread_cancel(other);
  pthread_join(other, NULL);
}

//= executions: 3
//= outcome: ""
//= outcome: "first,second"
//= outcome: "second"
