#include <pthread.h>
#include <stdio.h>
int result;
static void *work(void *arg) { result = 42; return NULL; }
int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  pthread_t t;
  pthread_create(&t, NULL, work, NULL);
  if (other)
    printf("early %d\n", result);
  printf("%d\n", result);
  pthread_join(t, NULL);
}
