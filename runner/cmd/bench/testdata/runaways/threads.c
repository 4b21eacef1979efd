// Threads are started and joined without end.
#include <pthread.h>

static void *work(void *argument) { return argument; }

int main(void) {
  for (;;) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, NULL);
  }
}
