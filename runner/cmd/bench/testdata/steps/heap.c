// A priority queue in a struct.
#include <stdio.h>

typedef struct { int items[1024]; int size; } Heap;

static void push(Heap *h, int value) {
  int i = h->size++;
  h->items[i] = value;
  while (i > 0 && h->items[(i - 1) / 2] > h->items[i]) {
    int parent = (i - 1) / 2, t = h->items[i];
    h->items[i] = h->items[parent];
    h->items[parent] = t;
    i = parent;
  }
}

static int pop(Heap *h) {
  int top = h->items[0], i = 0;
  h->items[0] = h->items[--h->size];
  for (;;) {
    int left = 2 * i + 1, right = left + 1, least = i;
    if (left < h->size && h->items[left] < h->items[least]) least = left;
    if (right < h->size && h->items[right] < h->items[least]) least = right;
    if (least == i) return top;
    int t = h->items[i];
    h->items[i] = h->items[least];
    h->items[least] = t;
    i = least;
  }
}

int main(void) {
  Heap h = {0};
  long sum = 0;
  for (int i = 0; i < 1000; i++) push(&h, i * 7919 % 5003);
  for (int i = 0; h.size > 0; i++) sum += (long)i * pop(&h);
  printf("%ld\n", sum);
}
