#include <pthread.h>
#include <stdio.h>
pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER;
int count, limit;
static int add(int x) {
  pthread_mutex_lock(&m);
  if (x == 0)
    return 0;
  if (count > limit)
    return count;
  count += x;
  pthread_mutex_unlock(&m);
  return 1;
}
static void *work(void *arg) { add(0); add(2); return NULL; }
int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  pthread_t t[2];
  limit = other ? 1 : 99;
  for (int i = 0; i < 2; i++) pthread_create(&t[i], NULL, work, NULL);
  for (int i = 0; i < 2; i++) pthread_join(t[i], NULL);
  printf("%d\n", count);
}
