#include <stdarg.h>
#include <stdatomic.h>
int printf(const char *, ...);

enum colour { RED = -1, GREEN };
typedef struct node { struct node *next; unsigned seen : 1; union { long double x; enum colour c; }; } node;
static _Thread_local node first = {0, 1, {0.1L}};
static atomic_int ticket;

static double total(int count, ...) {
  va_list list;
  va_start(list, count);
  double sum = 0.7;
  while (count--) sum += va_arg(list, double);
  va_end(list);
  return sum;
}

void scale(int n, float a[restrict n]) {
#pragma omp parallel for simd schedule(dynamic, 4)
  for (int i = 0; i < n; i++) a[i] *= 1.5f;
}

int main(int argc, char **argv) {
  double sum = 0;
#pragma omp parallel reduction(+ : sum)
  {
#pragma omp single
#pragma omp task shared(sum)
    switch (atomic_fetch_add(&ticket, argc)) {
    case 0: sum = total(2, 1e-300, 3.0); break;
    case 5: goto skip;
    default: first.next = 0;
    skip:;
    }
#pragma omp atomic
    sum += first.seen;
  }
  printf("%s %f\n", argv[0], sum);
}
