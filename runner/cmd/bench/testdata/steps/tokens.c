// A scanner as a machine of states, and a calculator by recursive descent.
#include <stdbool.h>
#include <stdio.h>

typedef enum { START, NUMBER, NAME } State;
static const char *at;

int countTokens(const char *s) {
  State state = START;
  int count = 0;
  for (; *s; s++) {
    bool isDigit = *s >= '0' && *s <= '9', isLetter = *s >= 'a' && *s <= 'z';
    switch (state) {
    case START:
      if (isDigit) state = NUMBER;
      else if (isLetter) state = NAME;
      if (*s != ' ') count++;
      break;
    case NUMBER: if (!isDigit) state = START; break;
    case NAME: if (!isDigit && !isLetter) state = START; break;
    }
  }
  return count;
}

static int sum(void);

static int factor(void) {
  while (*at == ' ') at++;
  int value = 0;
  if (*at == '(') {
    at++;
    value = sum();
    at++;
  } else {
    while (*at >= '0' && *at <= '9') value = value * 10 + *at++ - '0';
  }
  while (*at == ' ') at++;
  return value;
}

static int product(void) {
  int value = factor();
  while (*at == '*' || *at == '/') value = *at++ == '*' ? value * factor() : value / factor();
  return value;
}

static int sum(void) {
  int value = product();
  while (*at == '+' || *at == '-') value = *at++ == '+' ? value + product() : value - product();
  return value;
}

int main(void) {
  char text[] = "12 + (345 - 67) * 8 / (9 + 10 * (11 - 2)) - 1234";
  int total = 0;
  for (int i = 0; i < 300; i++) {
    text[0] = '1' + i % 9;
    at = text;
    total += sum() + countTokens(text);
  }
  printf("%d\n", total);
}
