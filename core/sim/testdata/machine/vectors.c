#include <stdio.h>

typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef unsigned char bytes __attribute__((vector_size(16)));

static short shorts[100];
static volatile int three = 3;

int main(void) {
  ints x = {1, -2, three, 4}, y = x * x - 5;
  floats f = __builtin_convertvector(y, floats) / 3;
  ints reversed = __builtin_shufflevector(x, y, 7, 2, 5, 0), less = x < y;
  bytes raw = (bytes)reversed;
  y[three] = 99;
  for (int i = 0; i < 4; i++) printf("%d %g %d %d %d\n", y[i], -f[i], reversed[i], less[i], raw[i * 3]);
  printf("%d %d\n", __builtin_reduce_add(y), __builtin_reduce_max(x));

  int n = 94 + three, sum = 0, most = 0, any = 0;
  for (int i = 0; i < n; i++) shorts[i] = i * i * 7;
  for (int i = 0; i < n; i++) sum += shorts[i] < 0 ? -shorts[i] : shorts[i];
  for (int i = 0; i < n; i++) most = shorts[i] > most ? shorts[i] : most;
  for (int i = 0; i < n; i++) any = shorts[i] == 63 ? 5 : any;
  printf("%d %d %d\n", sum, most, any);
}
