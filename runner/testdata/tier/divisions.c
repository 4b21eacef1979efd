// A division by a constant is shifts or a product. It must give what the same divisor does from a variable.
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

#define TRY(T, d) \
  { \
    volatile T hidden = d; \
    T x = (T)bits; \
    assert(x / (T)(d) == x / hidden && x % (T)(d) == x % hidden); \
  }
#define TRY_ALL(d) TRY(int32_t, d) TRY(uint32_t, d) TRY(int64_t, d) TRY(uint64_t, d)

void try(uint64_t bits) {
  TRY_ALL(2) TRY_ALL(3) TRY_ALL(7) TRY_ALL(10) TRY_ALL(16) TRY_ALL(641) TRY_ALL(1000000007) TRY_ALL(1 << 30)
  TRY_ALL(INT32_MAX) TRY(uint32_t, 1u << 31) TRY(uint32_t, (1u << 31) + 1) TRY(uint32_t, UINT32_MAX)
  TRY(int64_t, 1l << 62) TRY(int64_t, INT64_MIN) TRY(uint64_t, 1ul << 63) TRY(uint64_t, UINT64_MAX) TRY(int32_t, -8)
}

int main(int argc, char **argv) {
  switch (atoi(argv[1])) {
  case 0: // none
    for (int bit = 0; bit < 64; bit++)
      for (int near = -2; near <= 2; near++) {
        try((1ul << bit) + near);
        try(-(1ul << bit) + near);
        try((0x9e3779b97f4a7c15 >> bit) + near);
      }
    break;
  }
  return 0;
}
