#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (int)(sizeof array / sizeof *array)

static const char *inputs[] = {
  "", " ", "x", "-", "+7", "-12 34", "0", "0x", "0xg", "0X1fz", "017", "089", "4294967297", "99999999999999999999",
  "-99999999999999999999", "1.5", ".", "-.5e1", "1e", "1e+", "1e+x", "100er", "1.2.3", "0x1.8p1", "0x.8", "0x1p",
  "1e400", "1e-400", "0.1", "16777217", "inf", "-Infinity", "infix", "in", "nan", "nax", "(nil)", "(no", "% 5", "a-z]^ b",
  "  word\n", "1,2",
};
static const char *formats[] = {
  "%d", "%i", "%u", "%o", "%x", "%2d", "%1i", "%2x", "%hhd", "%hu", "%ld", "%llu", "%zx", "%'d", "%p", "%f", "%lf", "%Lf",
  "%3lg", "%2a", "%s", "%3s", "%c", "%3c", " %c", "%[a-z]", "%[^\n]", "%2[0-9]", "%[]a-]", "%[z-a]", "%[^]]", "%ls", "%lc",
  "%l[a-x]", "%*d%d", "%*d,%d", "%*s%n", "%%%d", "x%d", "%d ", "%n", " ", "1", "%1$d",
};

// Each line has the result, errno, the flags, the position, and the bytes that were stored.
static void try(FILE *file, const char *format) {
  _Alignas(16) unsigned char value[128];
  memset(value, 0xee, sizeof value);
  rewind(file);
  errno = 0;
  int result = fscanf(file, format, value);
  // glibc puts errno back if it looks at the end of the input twice.
  printf("  %s: %d %d", format, result, strpbrk(format, "* ") ? 0 : errno);
  printf(" %d%d %ld ", feof(file), ferror(file), ftell(file));
  for (int i = 0; i < 10; i++) printf("%02x", value[i]);
  puts("");
}

int main(void) {
  for (int i = 0; i < COUNT(inputs); i++) {
    FILE *file = tmpfile();
    fputs(inputs[i], file);
    printf("'%s'\n", inputs[i]);
    for (int f = 0; f < COUNT(formats); f++) try(file, formats[f]);
    fclose(file);
  }
  char *word, *letters, *pair;
  int first, second;
  int count = sscanf("warp weft12", "%ms %m[a-z]%2mc", &word, &letters, &pair);
  printf("%d %s %s %.2s\n", count, word, letters, pair);
  free(word);
  free(letters);
  free(pair);
  count = sscanf("1 2 3", "%2$d %*d %1$d", &first, &second);
  printf("%d %d %d\n", count, first, second);
}
