// A cipher whose direction is a flag that the loop tests.
#include <stdbool.h>
#include <stdio.h>

void shift(char *s, int n, const char *key, int keyLength, bool decodes, bool keepsCase) {
  for (int i = 0; i < n; i++) {
    int by = key[i % keyLength] - 'a';
    if (decodes) by = 26 - by;
    if (s[i] >= 'a' && s[i] <= 'z') s[i] = 'a' + (s[i] - 'a' + by) % 26;
    else if (keepsCase && s[i] >= 'A' && s[i] <= 'Z') s[i] = 'A' + (s[i] - 'A' + by) % 26;
  }
}

int main(int argc, char **argv) {
  char text[] = "Attack at Dawn, and Retreat at Dusk; then do it all Again tomorrow";
  for (int round = 0; round < 200; round++) shift(text, sizeof text - 1, "lemon", 5, round % 3 == 0, argc > 0);
  puts(text);
}
