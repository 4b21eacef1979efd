// A hash table of numbers, with probing, that grows.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { int key, value; bool isUsed; } Slot;
typedef struct { Slot *slots; size_t capacity, size; } Table;

static Slot *slotFor(const Table *t, int key) {
  size_t i = (unsigned)key * 2654435761u % t->capacity;
  while (t->slots[i].isUsed && t->slots[i].key != key) i = (i + 1) % t->capacity;
  return &t->slots[i];
}

static void put(Table *t, int key, int value) {
  if (2 * t->size >= t->capacity) {
    Table larger = {calloc(2 * t->capacity + 1, sizeof(Slot)), 2 * t->capacity + 1, t->size};
    for (size_t i = 0; i < t->capacity; i++)
      if (t->slots[i].isUsed) *slotFor(&larger, t->slots[i].key) = t->slots[i];
    free(t->slots);
    *t = larger;
  }
  Slot *s = slotFor(t, key);
  if (!s->isUsed) t->size++;
  *s = (Slot){key, value, true};
}

static bool get(const Table *t, int key, int *value) {
  Slot *s = slotFor(t, key);
  if (!s->isUsed) return false;
  *value = s->value;
  return true;
}

int main(void) {
  Table t = {0};
  long sum = 0;
  for (int i = 0; i < 1500; i++) put(&t, i * 3, i);
  for (int i = 0, value; i < 6000; i++)
    if (get(&t, i, &value)) sum += value;
  printf("%ld\n", sum);
  free(t.slots);
}
