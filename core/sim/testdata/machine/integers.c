#include <stdint.h>
#include <stdio.h>

static volatile int64_t inputs[] = {0, 1, -1, 7, -128, 255, 40000, INT32_MIN, 0x123456789abcdef, INT64_MAX};
enum { COUNT = sizeof inputs / sizeof *inputs };
static uint64_t hash;

static void mix(unsigned __int128 x) { hash = (__builtin_rotateleft64(hash, 5) ^ x ^ x >> 64) * 0x9e3779b97f4a7c15; }

#define EXERCISE(T, U)                                                                  \
  for (int i = 0; i < COUNT; i++)                                                       \
    for (int j = 0; j < COUNT; j++) {                                                   \
      T x = (U)inputs[i] * (U)(sizeof(T) > 8 ? inputs[8] : 1), y = inputs[j], z;        \
      unsigned by = (unsigned)inputs[j] % 7;                                            \
      mix((U)((U)x + (U)y)), mix((U)((U)x - (U)y)), mix(x & y), mix(x | y), mix(x ^ y); \
      mix(x >> by), mix((U)x >> by), mix((U)((U)x << by));                              \
      mix(x < y), mix((U)x <= (U)y), mix(x == y), mix(x > y ? x : y);                   \
      mix((x > y) - (x < y));                                                           \
      if (y && y != -1) mix(x / y), mix(x % y), mix((U)x / (U)y), mix((U)x % (U)y);     \
      mix(__builtin_add_overflow(x, y, &z)), mix(z);                                    \
      mix(__builtin_mul_overflow((U)x, (U)y, (U *)&z)), mix(z);                         \
      mix(__builtin_elementwise_sub_sat(x, y)), mix((double)x > (float)(U)y);           \
    }                                                                                   \
  printf("%-14s %016lx\n", #T, hash);

int main(void) {
  EXERCISE(int8_t, uint8_t)
  EXERCISE(int16_t, uint16_t)
  EXERCISE(int32_t, uint32_t)
  EXERCISE(int64_t, uint64_t)
  EXERCISE(__int128, unsigned __int128)
  EXERCISE(_BitInt(23), unsigned _BitInt(23))
  EXERCISE(_BitInt(100), unsigned _BitInt(100))
  for (int i = 1; i < COUNT; i++) {
    uint64_t x = inputs[i];
    printf("%d %d %d %lx %x %x %ld\n", __builtin_popcountl(x), __builtin_clzl(x), __builtin_ctz(x), __builtin_bswap64(x),
           __builtin_bitreverse16(x), __builtin_rotateright32(x, i * 8), __builtin_labs(x));
  }
}
