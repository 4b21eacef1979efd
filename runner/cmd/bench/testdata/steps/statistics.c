// A growing array, and figures that are returned through pointers.
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { double *data; int size, capacity; } List;

static void append(List *l, double x) {
  if (l->size == l->capacity) {
    l->capacity = l->capacity ? 2 * l->capacity : 4;
    l->data = realloc(l->data, l->capacity * sizeof(double));
  }
  l->data[l->size++] = x;
}

static double get(const List *l, int i) {
  assert(i >= 0 && i < l->size);
  return l->data[i];
}

static void describe(const List *l, double *least, double *most, double *mean, double *spread) {
  *least = *most = get(l, 0);
  *mean = *spread = 0;
  for (int i = 0; i < l->size; i++) {
    if (get(l, i) < *least) *least = get(l, i);
    if (get(l, i) > *most) *most = get(l, i);
    *mean += get(l, i) / l->size;
  }
  for (int i = 0; i < l->size; i++) *spread += pow(get(l, i) - *mean, 2);
}

int main(void) {
  List l = {NULL, 0, 0};
  double least, most, mean, spread;
  for (int i = 0; i < 4000; i++) append(&l, i * 7919 % 1009 / 10.0);
  describe(&l, &least, &most, &mean, &spread);
  printf("%.1f %.1f %.3f %.3f\n", least, most, mean, sqrt(spread / l.size));
  free(l.data);
}
