// A variable whose address is only lent keeps one object for all calls. Each bug comes after many calls without one.
#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

struct vector {
  double x, y, z;
} origin;
int *kept;

void set(int *place, int isSkipped) {
  if (!isSkipped)
    *place = 1;
}

int add_up(const int *place, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += *place;
  return sum;
}

int forgetful(int isSkipped) {
  int value;
  set(&value, isSkipped);
  return add_up(&value, 5);
}

int digits(int n, int last) {
  int all[40], *end = all;
  for (; n > 0; n /= 10)
    *end++ = n % 10;
  return all[last];
}

struct vector scale(struct vector v, double factor) {
  v.x *= factor;
  origin.y = factor;
  return (struct vector){v.x, v.y * factor, v.z};
}

double length(struct vector v) { return v.x + v.y + v.z; }

// Each of these lets an address out, in a way of its own.
void keep(int *place) { kept = place; }

int *same(int *place) { return place; }

void parse(const char *text) {
  long address = 0;
  for (text += 2; *text; text++)
    address = 16 * address + (*text <= '9' ? *text - '0' : *text - 'a' + 10);
  kept = (int *)address;
}

int leaky(int way) {
  int a = 1, b = 2, c = 3, d = 4, e = 5;
  char text[32];
  int *copy = &c, **indirect = &copy;
  int before = kept ? *kept : 0;
  if (way == 1) keep(&a);
  if (way == 2) kept = same(&b);
  if (way == 3) kept = *indirect;
  if (way == 4) kept = (int *)(long)&d;
  if (way == 5) sprintf(text, "%p", (void *)&e), parse(text);
  return before;
}

int recur(int depth) {
  int own;
  set(&own, 0);
  own += depth;
  return (depth > 0 ? recur(depth - 1) : 0) + add_up(&own, 1);
}

void *work(void *unused) {
  long sum = 0;
  for (int i = 1; i < 300; i++)
    sum += forgetful(0) + digits(i, 0) + recur(i % 4) + length(origin);
  return (void *)sum;
}

int main(int argc, char **argv) {
  int which = atoi(argv[1]);
  long sum = (long)work(NULL);
  switch (which) {
  case 0: // none
#pragma omp parallel reduction(+ : sum)
    sum += (long)work(NULL);
    for (int i = 0; i < 5; i++) {
      pthread_t thread;
      pthread_create(&thread, NULL, work, NULL);
      pthread_join(thread, NULL);
    }
    for (int i = 0; i < 100; i++)
      sum += length(origin = scale(origin, i % 3));
    break;
  case 5: // uninitialized
    for (int i = 0; i < 100; i++)
      sum += forgetful(i == 90);
    break;
  case 6: // uninitialized
    for (int i = 0; i < 100; i++)
      sum += digits(i < 90 ? 12345 : 123, 4);
    break;
  case 7: // out-of-bounds
    for (int i = 0; i < 100; i++)
      sum += digits(1, i < 90 ? 0 : 40);
    break;
  case 8: // data-race
#pragma omp parallel num_threads(2) reduction(+ : sum)
    if (omp_get_thread_num() == 0)
      origin.z = 1;
    else
      sum += (long)work(NULL);
    break;
  case 11: // use-after-free
  case 12: // use-after-free
  case 13: // use-after-free
  case 14: // use-after-free
  case 15: // use-after-free
    for (int i = 0; i < 100; i++)
      sum += leaky(i == 90 ? which - 10 : 0);
    break;
  }
  printf("%ld\n", sum);
}
