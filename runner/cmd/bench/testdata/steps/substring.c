// Finds a pattern naively, and by Knuth, Morris and Pratt.
#include <stdio.h>
#include <string.h>

int naive(const char *text, const char *pattern) {
  int n = strlen(text), m = strlen(pattern), count = 0;
  for (int i = 0; i + m <= n; i++) {
    int j;
    for (j = 0; j < m; j++)
      if (text[i + j] != pattern[j]) break;
    if (j == m) count++;
  }
  return count;
}

int kmp(const char *text, const char *pattern) {
  int m = strlen(pattern), fail[m], count = 0;
  fail[0] = 0;
  for (int i = 1, k = 0; i < m; i++) {
    while (k > 0 && pattern[i] != pattern[k]) k = fail[k - 1];
    if (pattern[i] == pattern[k]) k++;
    fail[i] = k;
  }
  for (int i = 0, k = 0; text[i]; i++) {
    while (k > 0 && text[i] != pattern[k]) k = fail[k - 1];
    if (text[i] == pattern[k]) k++;
    if (k == m) {
      count++;
      k = fail[k - 1];
    }
  }
  return count;
}

int main(void) {
  static char text[8001];
  for (int i = 0; i < 8000; i++) text[i] = "ab"[i * i / 7 % 2];
  printf("%d %d\n", naive(text, "abab"), kmp(text, "abab"));
}
