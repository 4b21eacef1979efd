#include <stdio.h>
#include <stdlib.h>

struct node {
  int value;
  struct node *next;
};

int main(void) {
  struct node *list = NULL;
  for (int i = 0; i < 3; i++) {
    struct node *head = malloc(sizeof *head);
    *head = (struct node){i, list};
    list = head;
  }
  for (struct node *n = list; n; n = n->next) {
    printf("freeing %d\n", n->value);
    free(n);
  }
  return 0;
}
