// The edit distance and the longest common subsequence, in a table.
#include <stdio.h>
#include <string.h>

static int table[128][128];

static int min(int a, int b) { return a < b ? a : b; }

int distance(const char *a, const char *b) {
  int n = strlen(a), m = strlen(b);
  for (int i = 0; i <= n; i++)
    for (int j = 0; j <= m; j++)
      if (i == 0) table[i][j] = j;
      else if (j == 0) table[i][j] = i;
      else if (a[i - 1] == b[j - 1]) table[i][j] = table[i - 1][j - 1];
      else table[i][j] = 1 + min(table[i - 1][j - 1], min(table[i][j - 1], table[i - 1][j]));
  return table[n][m];
}

int common(const char *a, const char *b) {
  int n = strlen(a), m = strlen(b);
  memset(table, 0, sizeof table);
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= m; j++)
      if (a[i - 1] == b[j - 1]) table[i][j] = table[i - 1][j - 1] + 1;
      else table[i][j] = table[i - 1][j] > table[i][j - 1] ? table[i - 1][j] : table[i][j - 1];
  return table[n][m];
}

int main(void) {
  char a[101] = "", b[101] = "";
  for (int i = 0; i < 100; i++) {
    a[i] = "acgt"[i * i % 7 % 4];
    b[i] = "acgt"[i * 5 % 11 % 4];
  }
  printf("%d\n", distance(a, b));
  printf("%d\n", common(a, b));
}
