#include <stdlib.h>
struct node { int key; struct node *next; };
void stop(void) {}
int main(int argc, char **argv) {       // argv: char ** = {"a.out", NULL}
  int a[3] = {1, 2, 3};                 // a: int[3] = {1, 2, 3}
  int *inner = a + 1;                   // inner: int * = &a[1] → 2
  int *past = a + 3;                    // past: int * = &a[3]
  int (*whole)[3] = &a;                 // whole: int (*)[3] = &a → {1, 2, 3}
  void *any = a;                        // any: void * = &a → {1, 2, 3}
  const char *word = "héllo";           // word: const char * = "héllo"
  void *bytes = "ping";                 // bytes: void * = "ping"
  void (*call)(void) = stop;            // call: void (*)(void) = stop
  struct node last = {2, 0};            // last: struct node = {key = 2, next = NULL}
  struct node first = {1, &last};       // first: struct node = {key = 1, next = &last → {key = 2, next = NULL}}
  double *heap = malloc(24);            // heap: double * = 24 bytes from line 15 → {not set, 1.5, not set}
  heap[1] = 1.5;
  int *freed = malloc(4);               // freed: int * = 4 bytes from line 17 (dangling)
  free(freed);
  stop();                               // argc: int = 1
  free(heap);
}
