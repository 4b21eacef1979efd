// An array of structs with padding grows without end.
#include <stdlib.h>

struct item { char tag; int value; };

int main(void) {
  struct item *items = NULL;
  for (long count = 0, room = 0;; count++) {
    if (count == room) {
      room += room / 2 + 1;
      items = realloc(items, room * sizeof *items);
    }
    items[count].tag = 1;
    items[count].value = 2;
  }
}
