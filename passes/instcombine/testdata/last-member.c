// A program may allocate more of a struct's last member than its type says. That stays no fault after the passes.
// RUN: heddle run -passes='default<O2>' %s | FileCheck %s
// CHECK: 49
#include <stdio.h>
#include <stdlib.h>

struct list { int length, items[1]; };

int main(int argc, char **argv) {
  struct list *l = malloc(sizeof *l + 50 * sizeof(int));
  l->length = 50 * argc;
  for (int i = 0; i < l->length; i++)
    l->items[i] = i * i;
  printf("%d\n", l->items[7 * argc]);
  free(l);
}
