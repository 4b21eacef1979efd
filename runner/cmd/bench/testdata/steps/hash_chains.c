// A hash table of strings, with chains.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Entry { char key[12]; int count; struct Entry *next; } Entry;
static Entry *buckets[97];

static unsigned long hash(const char *s) {
  unsigned long h = 5381;
  for (int c; (c = *s++);) h = h * 33 + c;
  return h;
}

static Entry *find(const char *key) {
  for (Entry *e = buckets[hash(key) % 97]; e; e = e->next)
    if (strcmp(e->key, key) == 0) return e;
  return NULL;
}

static void add(const char *key) {
  Entry *e = find(key);
  if (!e) {
    e = calloc(1, sizeof *e);
    strcpy(e->key, key);
    e->next = buckets[hash(key) % 97];
    buckets[hash(key) % 97] = e;
  }
  e->count++;
}

int main(void) {
  char key[12] = "key-000";
  for (int i = 0; i < 3000; i++) {
    for (int n = i * 31 % 500, d = 6; d > 3; d--, n /= 10) key[d] = '0' + n % 10;
    add(key);
  }
  printf("%d\n", find("key-031")->count);
}
