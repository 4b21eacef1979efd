#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *volatile sentence = "The quick, brown fox";

static void numbers(void) {
  const char *texts[] = {"  42z", "-0x1F", "0x", "077", "+", "9223372036854775808", "-9223372036854775808", "1e400",
                         "1e-320", ".5e", "nan", "-Infinity", "0x.8p+2", "0.1", "2.4703282292062328e-324"};
  for (int i = 0; i < sizeof texts / sizeof *texts; i++) {
    char *end;
    errno = 0;
    long n = strtol(texts[i], &end, 0);
    printf("%ld %td %d ", n, end - texts[i], errno);
    printf("%lu ", strtoul(texts[i], NULL, 36));
    errno = 0;
    double x = strtod(texts[i], &end);
    printf("%.17g %td %d ", x, end - texts[i], errno);
    printf("%.9g %.21Lg %d\n", strtof(texts[i], NULL), strtold(texts[i], NULL), atoi(texts[i]));
  }
  div_t d = div(-7, strlen(sentence) / 10);
  printf("%d %d %ld\n", d.quot, d.rem, ldiv(9, strlen(sentence) / 5).rem);
}

static void tokens(void) {
  char *copy = strdup(sentence), *rest = strdup("a::b"), *start = rest;
  for (char *word = strtok(copy, " ,"); word; word = strtok(NULL, " ,"))
    printf("<%s>", word);
  for (char *word; (word = strsep(&rest, ":"));)
    printf("(%s)", word);
  puts("");
  free(copy);
  free(start);
}

int main(void) {
  const char *s = sentence;
  char buffer[32];
  strncpy(buffer, s, 3)[3] = 0;
  strncat(strcat(buffer, s + 16), s + 3, 4);
  printf("%s|%s|%s|%s|%s\n", buffer, strchr(s, 'o'), strrchr(s, 'o'), strstr(s, "ick"), strpbrk(s, ",x"));
  printf("%zu %zu %zu %d %d\n", strspn(s, "ehT"), strcspn(s, ","), strnlen(s, 5), !strchr(s, 'z'), *strchr(s, 0));
  printf("%d %d %d %d\n", strcmp(s, "The") > 0, strncmp(s, "The end", 4), strcasecmp(s, "the QUICK, brown fox"), memcmp(s, "Thf", 3) < 0);
  printf("%s %s\n", (char *)memchr(s, 'b', 100), strerror(ERANGE));
  for (int c = -1; c < 256; c += 7)
    printf("%d%d%d%d%d%d:%d ", !!isalpha(c), !!isdigit(c), !!isspace(c), !!ispunct(c), !!(isprint)(c), !!iscntrl(c), toupper(c) + (tolower)(c));
  puts("");
  numbers();
  tokens();
}
