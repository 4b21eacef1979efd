#include <stddef.h>
#include <stdio.h>
#include <string.h>

struct flags { unsigned a : 3; int b : 5; unsigned : 0; _Bool c : 1; long d : 40; };
struct __attribute__((packed)) tight { char c; long n; };
union word { unsigned whole; struct { unsigned short low, high; }; unsigned char bytes[4]; };
struct text { int length; char chars[]; };
typedef struct { int x, y; } point;

static point corners[] = {[2] = {5, 6}, {7}, [0].y = 2};
static struct { char name[4]; point *at; } named = {"abc", &corners[1] + 1};
static int ranges[8] = {[1 ... 3] = 9, 4};

static point mirror(point p) { return (point){.y = p.x, .x = p.y}; }

static double trace(int n, double m[n][n]) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += m[i][i];
  return sum + sizeof *m;
}

int main(void) {
  struct flags f = {9, -3, 2, -1};
  f.a += 7, f.b <<= 3, f.d ^= 1L << 39;
  printf("%u %d %d %ld %zu\n", f.a, f.b, f.c, (long)f.d, sizeof f);
  union word w = {0x01020304};
  printf("%x %x %zu %zu %zu\n", w.high, w.bytes[0], sizeof(struct tight), offsetof(struct text, chars), _Alignof(long double));
  point p = mirror(corners[2]), q = p;
  q.x++;
  printf("%d %d %d %zu %s %d %d\n", p.x, q.x, mirror(p).y, sizeof corners, named.name, named.at->y, ranges[3] + ranges[4]);
  for (int n = 1; n <= 3; n++) {
    double m[n][n];
    memset(m, 0, sizeof m);
    m[n - 1][n - 1] = n;
    printf("%g ", trace(n, m));
  }
  puts("");
}
