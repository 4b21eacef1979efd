// Compiled code makes and frees blocks by itself. Their addresses are printed, and each bug comes late.
#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

struct cell {
  long value;
  struct cell *next;
};
unsigned long hash;
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
struct cell *shared;

struct cell *push(struct cell *top, int n) {
  struct cell *cell = n % 5 ? malloc(sizeof *cell + n % 70) : calloc(2, sizeof *cell);
  cell->value = n;
  cell->next = top;
  return cell;
}

long peek(struct cell *cell) { return cell->value; }

void release(void *block) { free(block); }

// Its variable lies between blocks.
struct cell *pop(struct cell *top, unsigned long *sum) {
  struct cell copy = *top;
  *sum = *sum * 31 + (unsigned long)top + peek(top) + peek(&copy);
  release(top);
  release(copy.value % 9 ? NULL : push(NULL, 1));
  return copy.next;
}

unsigned long churn(int rounds) {
  unsigned long sum = 0;
  struct cell *top = NULL;
  for (int i = 0; i < rounds; i++) {
    top = push(push(top, i), i + 1);
    for (int j = 0; j < i % 5 && top; j++)
      top = pop(top, &sum);
  }
  while (top)
    top = pop(top, &sum);
  return sum;
}

void *trade(void *isCareless) {
  unsigned long sum = 0;
  for (int i = 0; i < 9000; i++) {
    pthread_mutex_lock(&lock);
    shared = push(shared, i);
    if (i % 4)
      shared = pop(shared, &sum);
    struct cell *top = shared;
    pthread_mutex_unlock(&lock);
    if (isCareless && i > 8000)
      top->value = 0;
  }
  return NULL;
}

int main(int argc, char **argv) {
  hash = churn(600);
  struct cell *one = push(NULL, 1);
  int which = atoi(argv[1]);
  pthread_t other;
  switch (which) {
  case 0: // none
    // That is enough for addresses to be used again.
    hash += churn(40000);
    break;
  case 1: // none
#pragma omp parallel reduction(+ : hash)
    hash += churn(1500);
    break;
  case 2: // use-after-free
    for (int i = 0; i < 100; i++) {
      hash += peek(one);
      if (i == 90)
        release(one);
    }
    break;
  case 3: // invalid-free
    for (int i = 0; i < 100; i++) {
      one = push(NULL, i);
      for (int j = 0; j <= i / 90; j++)
        release(one);
    }
    break;
  case 4: // invalid-free
    for (int i = 0; i < 100; i++)
      release((char *)push(NULL, i) + i / 90 * 8);
    break;
  case 5: // invalid-free
    for (int i = 0; i < 100; i++)
      release(i < 90 ? (void *)push(NULL, i) : &hash);
    break;
  case 6: // uninitialized
    for (int i = 0; i < 100; i++) {
      release(one);
      one = i < 90 ? push(NULL, 1) : malloc(sizeof *one);
      hash += peek(one) > 0;
    }
    break;
  case 7: // out-of-bounds
    for (int i = 0; i < 100; i++) {
      one = malloc(i < 90 ? 16 : 15);
      one->next = NULL;
    }
    break;
  case 8: { // data-race
    struct cell *cells[100];
    for (int i = 0; i < 100; i++)
      cells[i] = push(NULL, 1);
#pragma omp parallel num_threads(2)
    if (omp_get_thread_num() == 0) {
      hash += peek(cells[90]);
    } else {
      churn(300);
      for (int i = 0; i < 100; i++)
        release(cells[i]);
    }
    break;
  }
  case 9: // none
  case 10: // data-race
    pthread_create(&other, NULL, trade, which == 10 ? one : NULL);
    trade(which == 10 ? one : NULL);
    pthread_join(other, NULL);
    break;
  case 11: // none
#pragma omp parallel
#pragma omp single
    for (int i = 0; i < 300; i++) {
#pragma omp task if (i % 3 == 0)
      churn(10);
    }
    break;
  }
  printf("%lx\n", hash);
}
