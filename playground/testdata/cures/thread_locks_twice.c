#include <pthread.h>
#include <stdio.h>
int total; int odd;
pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER;
static int fee(int x) { if (x > 50) { pthread_mutex_lock(&m); total += 1; pthread_mutex_unlock(&m); } return x; }
static void *careful(void *arg) {
  pthread_mutex_lock(&m);
  total += 5;
  pthread_mutex_unlock(&m);
  return NULL;
}
static void *careless(void *arg) {
  total += fee(odd ? 99 : 1);
  return NULL;
}
int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  pthread_t a, b; odd = other;
  pthread_create(&a, NULL, careful, NULL); pthread_create(&b, NULL, careless, NULL);
  pthread_join(a, NULL); pthread_join(b, NULL);
  printf("%d\n", total > 0);
}
