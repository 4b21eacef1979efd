#include <stdlib.h>

struct node { int value; struct node *next; };

int main(void) {
  struct node *node = calloc(1, sizeof *node);
  free(node);
  malloc(sizeof *node);
  return node->next != 0; // want use-after-free: read of 'node->next' after it was freed.*7: freed here
}
