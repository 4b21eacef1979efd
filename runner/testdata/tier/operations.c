// What has no instruction of its own in the interpreter, but compiled code does by itself.
#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (int)(sizeof array / sizeof *array)
typedef unsigned long word;
typedef unsigned __int128 wide;

word words[] = {0,          1,           2,           63,        64,        127, 1000000007, 0x7fffffff, 0x80000000,
                0xffffffff, 0x100000001, -1ul >> 1,   1ul << 63, -1ul << 32, -2, -1,         0x80000000ffffffff};
word hash, state = 1;

void mix(word bits) { hash = (hash ^ bits) * 0x100000001b3 + (hash >> 29); }
void mix_wide(wide bits) { mix(bits), mix(bits >> 64); }

word draw(void) {
  state = state * 6364136223846793005 + 1442695040888963407;
  return state >> (state >> 20 & 3 ? 0 : state >> 30 & 63);
}

#define CHECK(operation, type)                                                                                         \
  {                                                                                                                    \
    type z;                                                                                                            \
    mix(__builtin_##operation##_overflow((type)x, (type)y, &z)), mix(z);                                               \
  }
#define CHECK_ALL(type) CHECK(add, type) CHECK(sub, type) CHECK(mul, type)

void compute(word x, word y) {
  mix(__builtin_popcount(x)), mix(__builtin_popcountl(x)), mix(__builtin_clz(x | 1)), mix(__builtin_ctzl(x | 1ul << 63));
  mix(__builtin_bswap16(x)), mix(__builtin_bswap32(x)), mix(__builtin_bswap64(x));
  CHECK_ALL(int) CHECK_ALL(unsigned) CHECK_ALL(long) CHECK_ALL(word)
  mix((double)x * 0.75), mix((float)x * 0.75f);
  wide product = (wide)x * y, joined = (wide)x << 64 | y;
  __int128 signed_product = (__int128)(long)x * (long)y;
  mix_wide(product + joined), mix_wide(product - joined), mix_wide(product * joined), mix_wide(product ^ joined);
  mix_wide(joined << y % 128), mix_wide(joined >> y % 128), mix_wide((__int128)joined >> y % 128);
  mix(product < joined), mix(product >= joined), mix(product == joined), mix(signed_product > (__int128)joined);
  if (y != 0) {
    mix_wide(joined / y), mix_wide(joined % y), mix_wide((product + x) % (y | 1)), mix_wide(product / (joined | 1));
    mix_wide(signed_product / (x | 1)), mix_wide((__int128)joined % y), mix_wide(((wide)(y - 1) << 64 | x) / y);
  }
}

void classify(int c) {
  mix(isalpha(c) | isdigit(c) | isalnum(c) | isspace(c) | isupper(c) | islower(c) | ispunct(c) | isxdigit(c));
  mix(isblank(c) | iscntrl(c) | isprint(c) | isgraph(c)), mix(tolower(c)), mix(toupper(c));
  const char *vowels = "aeiou\377", *found = strchr(vowels, c);
  mix(found ? found - vowels : -1);
}

struct three {
  unsigned a : 5, b : 17;
  char after;
} threes[8];
#pragma pack(push, 1)
struct packed {
  struct { word a : 3, b : 21; } three;
  struct { word a : 3, b : 37; } five;
  struct { word a : 3, b : 53; } seven;
} packeds[5];
#pragma pack(pop)

void set_fields(struct three *three, int count, int n) {
  for (int i = 0; i < count; i++)
    three[i].b += n, three[i].a = three[i].b >> 3;
}

_Thread_local word own = 5, owns[4];
unsigned short shared_seed[3];
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

word use_own(int n) {
  for (int i = 0; i < 300; i++)
    own += owns[2] + n, owns[i % 4] ^= own;
  return own;
}

word sample(unsigned short *seed, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += erand48(seed);
  return sum * 0x1p40;
}

int main(int argc, char **argv) {
  unsigned short seed[3] = {1, 2, 3};
  char *text = malloc(64);
  struct three *fresh = malloc(40 * sizeof *fresh);
  switch (atoi(argv[1])) {
  case 0: // none
    for (int i = 0; i < COUNT(words); i++)
      for (int j = 0; j < COUNT(words); j++)
        compute(words[i], words[j]);
    break;
  case 1: // none
    for (int i = argc > 2 ? atoi(argv[2]) : 1000; i > 0; i--) {
      word x = draw();
      compute(x, draw());
    }
    for (int c = -300; c < 400; c++)
      classify(c);
    mix(sample(seed, 300));
    for (int i = 0; i < 300; i++) {
      struct packed *p = &packeds[i % COUNT(packeds)];
      set_fields(threes, COUNT(threes), i);
      p->three.b += threes[i % 8].b, p->five.b += draw() % 999, p->seven.b += draw() >> 12, p->seven.a++, p->five.a--;
      mix(p->three.b), mix(p->five.b + p->five.a), mix(p->seven.b + p->seven.a), mix(threes[i % 8].after);
    }
    break;
  case 2: // none
    // Each thread has its own copy, however they take turns.
#pragma omp parallel for num_threads(3) schedule(static, 1) reduction(+ : hash)
    for (int i = 0; i < 300; i++)
      hash += use_own(i);
    break;
  case 3: // undefined-behavior
    for (int i = 100; i >= 0; i--)
      mix(__builtin_ctz(i));
    break;
  case 4: // undefined-behavior
    for (int i = 0; i < 100; i++)
      mix(0x1p58 * i);
    break;
  case 5: // undefined-behavior
    for (int i = 0; i < 100; i++)
      mix_wide((__int128)-1ul * ((word)i << 57));
    break;
  case 6: // undefined-behavior
    for (int i = 100; i >= 0; i--)
      mix_wide((wide)-1 % i);
    break;
  case 7: // undefined-behavior
    for (int i = 0; i < 200; i++)
      mix_wide((wide)-1 >> i);
    break;
  case 8: // undefined-behavior
    for (int i = 0; i < 200; i++)
      mix_wide(((__int128)i << 119) + ((__int128)i << 119));
    break;
  case 9: // data-race
    set_fields(threes, COUNT(threes), 1);
#pragma omp parallel num_threads(2)
    set_fields(threes, COUNT(threes), 1);
    break;
  case 10: // out-of-bounds
    for (int i = 0; i < 100; i++)
      set_fields(threes, i / 10, 1);
    break;
  case 11: // uninitialized
    memset(fresh, 0, 39 * sizeof *fresh);
    for (int i = 0; i < 40; i++) {
      fresh[i].a = 1;
      if (fresh[i].b)
        puts("set");
    }
    break;
  case 12: // data-race
    sample(seed, 100);
#pragma omp parallel num_threads(2)
    sample(seed, 100);
    break;
  case 13: // out-of-bounds
    for (int i = 0; i < 64; i++)
      text[i] = '0' + i;
    for (int i = 0; i < 100; i++)
      mix(strchr(text, '0' + i) - text);
    break;
  case 14: // uninitialized
    for (int i = 0; i < 50; i++)
      text[i] = '0' + i;
    for (int i = 0; i < 100; i++)
      mix(strchr(text, '0' + i) - text);
    break;
  case 15: // none
    // These are on a streak.
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < 20000; i++) {
      pthread_mutex_lock(&lock);
      set_fields(threes, 1, i);
      own += sample(shared_seed, 1) + __builtin_popcount(i) + isalpha(i) + !strchr("abc", i);
      mix(own + threes[0].b);
      pthread_mutex_unlock(&lock);
    }
    break;
  }
  free(text), free(fresh);
  printf("%lx\n", hash);
}
