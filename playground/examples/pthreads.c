#include <pthread.h>
#include <stdio.h>

pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
int turn;

void *play(void *word) {
  int me = *(char *)word == 'P';
  for (int round = 0; round < 2; round++) {
    pthread_mutex_lock(&mutex);
    while (turn != me)
      pthread_cond_wait(&changed, &mutex);
    puts(word);
    turn = !me;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&mutex);
  }
  return NULL;
}

int main(void) {
  pthread_t other;
  pthread_create(&other, NULL, play, "PONG");
  play("ping");
  return pthread_join(other, NULL);
}
