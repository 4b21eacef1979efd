// The functions on strings that a first course writes by hand.
#include <stdio.h>

static size_t length(const char *s) {
  size_t n = 0;
  while (s[n]) n++;
  return n;
}

static void copy(char *to, const char *from) {
  while ((*to++ = *from++)) {}
}

static void reverse(char *s) {
  for (int i = 0, j = length(s) - 1; i < j; i++, j--) {
    char t = s[i];
    s[i] = s[j];
    s[j] = t;
  }
}

static int compare(const char *a, const char *b) {
  while (*a && *a == *b) a++, b++;
  return *a - *b;
}

int main(void) {
  char text[64] = "a man a plan a canal panama and then some more", other[64];
  int sum = 0;
  for (int round = 0; round < 300; round++) {
    text[round % 40] = 'a' + round % 26;
    copy(other, text);
    reverse(other);
    sum += compare(text, other) + length(other);
  }
  printf("%d\n", sum);
}
