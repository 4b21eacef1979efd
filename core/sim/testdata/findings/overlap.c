#include <string.h>

int main(void) {
  char text[16] = "abcdefg";
  memmove(text + 1, text, 8);
  memcpy(text + 4, text, 4);
  memcpy(text + 3, text, 4); // want undefined-behavior: of memcpy overlap
  strcpy(text, text + 1);    // want undefined-behavior: of strcpy overlap
}
