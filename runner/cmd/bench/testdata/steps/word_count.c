// Counts words and letters, with strlen in the loop's test.
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
static char lower(char c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; }
static bool isVowel(char c) { return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u'; }

int main(void) {
  char text[2000] = "";
  for (int i = 0; i < 40; i++) strcat(text, "The quick brown Fox, jumps over the lazy dog.\n");
  int words = 0, vowels = 0, lines = 0, letters[26] = {0};
  bool inWord = false;
  for (size_t i = 0; i < strlen(text); i++) {
    char c = lower(text[i]);
    if (c == '\n') lines++;
    if (isLetter(c)) {
      letters[c - 'a']++;
      if (isVowel(c)) vowels++;
      if (!inWord) words++;
      inWord = true;
    } else {
      inWord = false;
    }
  }
  printf("%d %d %d %d\n", words, vowels, lines, letters[4]);
}
