// A trie in a table of nodes.
#include <stdbool.h>
#include <stdio.h>

int next[4000][26], nodes = 1;
bool ends[4000];

void insert(const char *word) {
  int at = 0;
  for (int i = 0; word[i] != '\0'; i++) {
    int c = word[i] - 'a';
    if (next[at][c] == 0) next[at][c] = nodes++;
    at = next[at][c];
  }
  ends[at] = true;
}

int count(int at) {
  int total = ends[at];
  for (int c = 0; c < 26; c++)
    if (next[at][c]) total += count(next[at][c]);
  return total;
}

int main(void) {
  char word[6] = "";
  for (int i = 0; i < 700; i++) {
    for (int k = 0, n = i * 7919; k < 5; k++, n /= 7) word[k] = 'a' + n % 13;
    insert(word);
  }
  printf("%d %d\n", nodes, count(0));
}
