// Counts, reverses and rotates bits, and computes a checksum.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

static int ones(uint32_t x) {
  int n = 0;
  for (; x; x &= x - 1) n++;
  return n;
}

static int width(uint32_t x) {
  int n = 0;
  while (x) {
    x >>= 1;
    n++;
  }
  return n;
}

static uint32_t reversed(uint32_t x) {
  uint32_t r = 0;
  for (int i = 0; i < 32; i++)
    if (x & 1u << i) r |= 1u << (31 - i);
  return r;
}

static uint32_t rotated(uint32_t x, int by) { return x << by | x >> (32 - by); }
static uint32_t swapped(uint32_t x) { return x >> 24 | (x >> 8 & 0xff00) | (x << 8 & 0xff0000) | x << 24; }
static bool isPowerOfTwo(uint32_t x) { return x && !(x & (x - 1)); }

static uint32_t crc(uint32_t sum, uint8_t byte) {
  sum ^= byte;
  for (int k = 0; k < 8; k++) sum = sum & 1 ? sum >> 1 ^ 0xEDB88320 : sum >> 1;
  return sum;
}

int main(void) {
  uint32_t x = 1, sum = 0;
  for (int i = 0; i < 500; i++) {
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
    sum = crc(sum, x) + ones(x) + width(x) + reversed(x) + rotated(x, 7) + swapped(x) + isPowerOfTwo(i);
  }
  printf("%u\n", sum);
}
