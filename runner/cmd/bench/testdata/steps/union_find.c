// Kruskal's algorithm, with qsort and disjoint sets.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

struct edge { int from, to, weight; };
struct set { int parent, rank; };

static int byWeight(const void *a, const void *b) {
  struct edge x = *(const struct edge *)a, y = *(const struct edge *)b;
  return x.weight - y.weight;
}

static int find(struct set sets[], int i) {
  if (sets[i].parent != i) sets[i].parent = find(sets, sets[i].parent);
  return sets[i].parent;
}

static bool unite(struct set sets[], int a, int b) {
  a = find(sets, a);
  b = find(sets, b);
  if (a == b) return false;
  if (sets[a].rank < sets[b].rank) {
    sets[a].parent = b;
  } else {
    sets[b].parent = a;
    if (sets[a].rank == sets[b].rank) sets[a].rank++;
  }
  return true;
}

int main(void) {
  struct edge edges[1200];
  struct set sets[400];
  int total = 0;
  for (int i = 0; i < 400; i++) sets[i] = (struct set){i, 0};
  for (int i = 0; i < 1200; i++) edges[i] = (struct edge){i % 400, i * 7919 % 397, i * 31 % 1201};
  qsort(edges, 1200, sizeof *edges, byWeight);
  for (int i = 0; i < 1200; i++)
    if (unite(sets, edges[i].from, edges[i].to)) total += edges[i].weight;
  printf("%d\n", total);
}
