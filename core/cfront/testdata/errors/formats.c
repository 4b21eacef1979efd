#include <stdio.h>
#include <stdint.h>
int main(void) {
  char *word, text[9]; int n; int64_t wide;
  sscanf("warp ]x 101 7", "%ms %8[]%x] %b %w64d", &word, text, &n, &wide);
  printf("%s %#B %S %C %Zu %w64d %m\n", word, n, L"weft", 'x', sizeof n, wide);
  sscanf("a", "%ms", text);
}
