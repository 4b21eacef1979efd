#include <stdlib.h>

int main(int argc, char **argv) {
  double *row = calloc(4, sizeof *row);
  return row[-argc]; // want out-of-bounds: read of 'row\[-1\]'.*allocated at line 4 has 4 elements
}
