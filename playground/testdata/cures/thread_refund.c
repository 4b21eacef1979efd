#include <pthread.h>
#include <stdio.h>
struct account { pthread_mutex_t lock; int balance; };
struct account a = {PTHREAD_MUTEX_INITIALIZER, 100}, b = {PTHREAD_MUTEX_INITIALIZER, 100};
int amount;
static void transfer(struct account *from, struct account *to) {
  pthread_mutex_lock(&from->lock);
  if (from->balance < amount) {
    pthread_mutex_unlock(&from->lock);
    return;
  }
  pthread_mutex_lock(&to->lock);
  from->balance -= amount;
  to->balance += amount;
  pthread_mutex_unlock(&to->lock);
  pthread_mutex_unlock(&from->lock);
}
static void *forth(void *arg) { transfer(&a, &b); return NULL; }
static void *back(void *arg) { transfer(&b, &a); return NULL; }
int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  pthread_t s, t;
  amount = other ? 500 : 10;
  pthread_create(&s, NULL, forth, NULL);
  pthread_create(&t, NULL, back, NULL);
  pthread_join(s, NULL);
  pthread_join(t, NULL);
  printf("%d\n", a.balance + b.balance);
}
