#include <stdlib.h>

int main(void) {
  void *block = malloc(1);
  free(block);
  free(block); // want invalid-free: freed twice.*5: first freed here
}
