#include <limits.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

#define KIND(x) _Generic((x), int: "int", unsigned: "unsigned", long: "long", double: "double", char *: "text", default: "other")
#define LARGER(a, b) ({ __typeof__(a) x_ = (a), y_ = (b); x_ > y_ ? x_ : y_; })

static long double total(const char *kinds, ...) {
  va_list args;
  long double sum = 0;
  va_start(args, kinds);
  for (; *kinds; kinds++)
    sum += *kinds == 'i' ? va_arg(args, int) : *kinds == 'd' ? va_arg(args, double) : va_arg(args, long double);
  va_end(args);
  return sum;
}

static int twice(int n) { return 2 * n; }
static int (*pick(int which))(int) { return which ? twice : 0; }
_Thread_local int own = 3;

int main(void) {
  unsigned char small = 250;
  small += 10;
  printf("%d %d %d %u %ld\n", small, -7 / 2, -7 % 2, -1 + 0u, (long)INT_MIN - 1);
  printf("%s %s %s %s %s\n", KIND('a'), KIND(1u + 1), KIND(1u + 1L), KIND(1.f + 1.), KIND("x"));
  printf("%d %d %d\n", LARGER(own++, 2), pick(1)(21), 0 ?: 5);
  printf("%Lg %d %d\n", total("idLi", 1, 2.5, 3.25L, 'a'), (bool)0.5, (int)-2.9);
  printf("%d %d %x\n", __builtin_popcount(0xf1), __builtin_clzl(1), __builtin_bswap32(0x11223344));
  unsigned __int128 wide = (unsigned __int128)ULONG_MAX * 3;
  printf("%lu\n", (unsigned long)(wide >> 64));

  _Atomic double share = 1;
  atomic_int count = 5;
  int plain = 1, expected = 4;
  share *= 2.5, count++;
  atomic_compare_exchange_strong(&count, &expected, 0);
  __sync_fetch_and_add(&plain, 2);
  printf("%g %d %d\n", share, expected, __atomic_sub_fetch(&plain, 1, __ATOMIC_RELAXED));
}
