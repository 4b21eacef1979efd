// The functions of string.h that compiled code does by itself. Each bug comes after many calls without one.
#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char words[40][24];
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
char latest[24];

long compare(const char *x, const char *y, int limit) {
  return strlen(x) + 3L * strcmp(x, y) + 5L * strncmp(x, y, limit) + 7L * memcmp(x, y, limit % 3);
}

long survey(const char *word) {
  long total = 0;
  for (int i = 0; i < 400; i++)
    total = total % 1000003 * 3 + compare(word, words[i % 40] + i % 3, i % 25);
  return total;
}

void copy(char *to, const char *from) { strcpy(to, from); }

void *publish(void *isCareless) {
  for (int i = 0; i < 12000; i++) {
    pthread_mutex_lock(&lock);
    if (strcmp(latest, words[i % 40]) != 0)
      copy(latest, words[i % 40]);
    pthread_mutex_unlock(&lock);
    if (isCareless && i > 11000 && strlen(latest) > 30)
      break;
  }
  return NULL;
}

int main(int argc, char **argv) {
  for (int i = 0; i < 40; i++)
    for (int j = 0; j < i % 21; j++)
      words[i][j] = j < i % 7 ? 'a' : 120 + i * j % 17;
  long total = survey(words[20]);
  char *block = malloc(9);
  for (int i = 0; i < 100; i++)
    copy(block, words[2 + i % 7]);
  total += survey(block);
  int which = atoi(argv[1]);
  pthread_t other;
  switch (which) {
  case 0: // none
#pragma omp parallel for reduction(+ : total)
    for (int i = 0; i < 40; i++)
      total += survey(words[i]);
    break;
  case 1: // out-of-bounds
    memset(block, 'x', 9);
    total += survey(block);
    break;
  case 2: // out-of-bounds
    copy(block, words[9]);
    break;
  case 3: // use-after-free
    free(block);
    total += survey(block);
    break;
  case 4: // uninitialized
    block = malloc(9);
    memset(block, 'x', 5);
    total += survey(block);
    break;
  case 5: // undefined-behavior
    copy(words[20] + 2, words[20] + 5);
    break;
  case 6: // data-race
#pragma omp parallel num_threads(2) reduction(+ : total)
    if (omp_get_thread_num() == 0)
      words[20][20] = 0;
    else
      total += survey(words[1]);
    break;
  case 7: // none
  case 8: // data-race
    pthread_create(&other, NULL, publish, which == 8 ? block : NULL);
    publish(which == 8 ? block : NULL);
    pthread_join(other, NULL);
    break;
  case 9: // none
    // strncmp needs no zero within its limit.
    memset(block, 'a', 9);
    for (int i = 0; i < 400; i++)
      total += strncmp(block + i % 5, words[i % 40], 4);
    break;
  }
  printf("%ld\n", total);
}
