// Inserts in order, reverses, filters and frees a list.
#include <stdio.h>
#include <stdlib.h>

typedef struct Node { int value; struct Node *next; } Node;

void insert(Node **head, int value) {
  Node *node = malloc(sizeof *node), *before = NULL, *at = *head;
  node->value = value;
  while (at != NULL && at->value < value) {
    before = at;
    at = at->next;
  }
  node->next = at;
  if (before == NULL) *head = node;
  else before->next = node;
}

Node *reverse(Node *head) {
  Node *done = NULL;
  while (head) {
    Node *next = head->next;
    head->next = done;
    done = head;
    head = next;
  }
  return done;
}

void removeMultiples(Node **link, int of) {
  while (*link)
    if ((*link)->value % of == 0) {
      Node *gone = *link;
      *link = gone->next;
      free(gone);
    } else {
      link = &(*link)->next;
    }
}

int length(Node *head) { return head ? 1 + length(head->next) : 0; }

int main(void) {
  Node *head = NULL;
  for (int i = 0; i < 300; i++) insert(&head, i * 7919 % 1009);
  for (int of = 30; of > 0; of--) {
    head = reverse(head);
    removeMultiples(&head, of);
    if (of % 10 == 2) printf("%d\n", length(head));
  }
}
