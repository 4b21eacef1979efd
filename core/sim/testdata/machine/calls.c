#include <stdarg.h>
#include <stdio.h>

struct pair { float x, y; };
struct mixed { double d; int i; };
struct large { long values[5]; char tail; };
struct bits { unsigned low : 3, middle : 9; int high : 5; };

static double total(const char *kinds, ...) {
  va_list args, again;
  va_start(args, kinds);
  va_copy(again, args);
  double sum = va_arg(again, int);
  for (; *kinds; kinds++) {
    switch (*kinds) {
    case 'i': sum += va_arg(args, int); break;
    case 'd': sum += va_arg(args, double); break;
    case 'L': sum += va_arg(args, long double); break;
    case 'p': sum += va_arg(args, struct pair).y; break;
    case 'm': { struct mixed m = va_arg(args, struct mixed); sum += m.d * m.i; break; }
    default: sum += va_arg(args, struct large).values[4];
    }
  }
  va_end(args), va_end(again);
  return sum;
}

__attribute__((noinline)) static struct mixed halve(struct large l) {
  l.values[0] /= 2;
  return (struct mixed){l.values[0], l.tail};
}

static int triangle(int n) {
  int row[n + 1];
  for (int i = 0; i <= n; i++) row[i] = i;
  return n ? row[n] + triangle(n - 1) : 0;
}

static int interpret(const char *code) {
  static void *const labels[] = {&&add, &&twice, &&end};
  int value = 0;
  goto *labels[*code++ - '0'];
add:
  value += 3;
  goto *labels[*code++ - '0'];
twice:
  value *= 2;
  goto *labels[*code++ - '0'];
end:
  return value;
}

static int fibonacci(int n) {
  int a = 0, b = 1;
  while (n--) { int c = a; a = b; b += c; }
  return a;
}

__attribute__((constructor)) static void before(void) { puts("before"); }
__attribute__((destructor)) static void after(void) { puts("after"); }

int main(int argc, char **argv) {
  struct large l = {{10, 2, 3, 4, 5}, 'x'};
  struct mixed m = halve(l);
  printf("%g %d %ld\n", m.d, m.i, l.values[0]);
  printf("%g\n", total("idLpmsiiiiid", 1, 2.5, 3.25L, (struct pair){1, 2}, m, l, 1, 2, 3, 4, 5, 0.5));
  int (*volatile functions[])(int) = {triangle, fibonacci};
  printf("%d %d %d %d\n", functions[0](20), functions[1](30), interpret("001012"), argv[argc] == 0);
  struct bits b;
  b.middle = 300 + argc, b.high = -argc;
  printf("%d %d\n", b.middle, b.high);
}
