#include <pthread.h>
#include <stdio.h>
int stock = 100;
static void *buy(void *arg) {
  for (int i = 0; i < 5; i++) {
    if (stock == 0)
      pthread_exit(NULL);
    stock--;
  }
  return NULL;
}
int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  pthread_t t[3]; if (other) stock = 3;
  for (int i = 0; i < 3; i++) pthread_create(&t[i], NULL, buy, NULL);
  for (int i = 0; i < 3; i++) pthread_join(t[i], NULL);
  printf("%d\n", stock);
}
