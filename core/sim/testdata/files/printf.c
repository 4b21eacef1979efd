#define _GNU_SOURCE
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (int)(sizeof array / sizeof *array)

static const char *flags[] = {"", "-", "+", " ", "#", "0", "+0", "-#", "#0", "'"};
static const char *sizes[] = {"", "1", "14", ".0", ".1", ".3", "14.5", ".17"};

// Prints a value with each of some conversions, under every flag and size.
#define ALL(value, ...) do { \
  const char *ends[] = {__VA_ARGS__}; \
  for (int e = 0; e < COUNT(ends); e++) \
    for (int f = 0; f < COUNT(flags); f++) { \
      printf("%s %s", ends[e], flags[f]); \
      for (int s = 0; s < COUNT(sizes); s++) { \
        char format[32]; \
        sprintf(format, "|%%%s%s%s", flags[f], sizes[s], ends[e]); \
        printf(format, value); \
      } \
      puts("|"); \
    } \
} while (0)

static void listed(const char *format, ...) {
  va_list args;
  va_start(args, format);
  vprintf(format, args);
  va_end(args);
}

int main(void) {
  long integers[] = {0, 1, -1, 255, -129, 0x7fffffffffffffff, -0x7fffffffffffffff - 1};
  for (int i = 0; i < COUNT(integers); i++) {
    ALL((int)integers[i], "d", "u", "o", "X", "b", "B", "hhd", "hx");
    ALL(integers[i], "li", "llo", "zu", "jd", "tx", "lb", "Ld", "qd", "Zu", "p");
  }
  double reals[] = {0, -0.0, 1, 0.5, 2.5, 1.96875, -0.1, 1e-5, 123456.789, 1e23, DBL_MIN, 5e-324, INFINITY, NAN};
  for (int i = 0; i < COUNT(reals); i++) {
    ALL(reals[i], "f", "E", "g", "a", "A", "lG");
    ALL((long double)reals[i], "LF", "Lg", "La", "lle");
  }
  ALL(15.99L, "La");
  ALL(LDBL_MIN / 8, "La", "Le");
  ALL("warp", "s");
  ALL((char *)0, "s");
  ALL(L"weft", "ls", "S");
  ALL('x', "c", "lc", "C", "%");
  errno = ENOENT;
  printf("%m|%12.7m|%-30m|\n");

  printf("%2$d %1$s %2$x %3$.2f %4$Lg\n", "one", 42, 3.14159, 2.5L);
  listed("%4$Lg %3$*2$.*1$f|%3$-*2$g|%%\n", 2, 9, 3.14159, 2.5L);
  printf("%*d|%.*d|%.*s|%.*f\n", -4, 1, -1, 0, 2, "warp", -3, 1.5);
  char small, text[4], *made;
  long large;
  printf("abc%hhn%ln\n", &small, &large);
  printf("%d %ld %d\n", small, large, snprintf(NULL, 0, "%5d", 1));
  int length = snprintf(text, sizeof text, "%s", "shuttle");
  printf("%d %s\n", length, text);
  length = asprintf(&made, "%c%d", 'n', 7);
  printf("%d %s\n", length, made);
  free(made);
  length = snprintf(text, sizeof text, "%lc", 0xe9);
  printf("%d %d\n", length, errno);
}
