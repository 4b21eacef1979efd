// stdin: 12 -0x1f 3.5e2 word,rest of line\nsecond\n7 x
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void say(const char *format, ...) {
  va_list args, again;
  char text[8];
  va_start(args, format);
  va_copy(again, args);
  int length = vsnprintf(text, sizeof text, format, again);
  vprintf(format, args);
  printf(" [%s] %d\n", text, length);
  va_end(args);
}

static void reading(void) {
  int a, b, n;
  double x;
  char word[16], line[32], *long_line = NULL;
  size_t room = 0;
  int count = scanf("%d %i %lf %15[a-z]%n,", &a, &b, &x, word, &n);
  printf("%d: %d %d %g %s %d\n", count, a, b, x, word, n);
  printf("%s", fgets(line, sizeof line, stdin));
  ungetc('S', stdin);
  printf("%zd ", getline(&long_line, &room, stdin));
  printf("%s", long_line);
  free(long_line);
  printf("%d ", scanf("%d%d", &a, &b));
  printf("%c ", getchar());
  printf("%d ", scanf("%d", &a));
  printf("%d\n", feof(stdin));

  float f;
  long double big;
  unsigned char small;
  count = sscanf("1234567 0x1.8p1 -inf 300 ]a", "%3d%*d %f %Lf %hhu %[]a]", &a, &f, &big, &small, word);
  printf("%d: %d %g %Lg %d %s\n", count, a, f, big, small, word);
  printf("%d %d\n", sscanf("", "%d", &a), sscanf("x", "%d", &a));
}

static void files(void) {
  char text[32] = "";
  FILE *file = fopen("notes.txt", "w+");
  fprintf(file, "one %d\n", 1);
  fputs("two\n", file);
  printf("%ld ", ftell(file));
  fseek(file, -4, SEEK_END);
  fputc('T', file);
  fclose(file);
  file = fopen("notes.txt", "a");
  fwrite("three", 1, 5, file);
  fclose(file);
  rename("notes.txt", "kept.txt");
  file = fopen("kept.txt", "r");
  printf("%zu ", fread(text, 2, 15, file));
  printf("%d %s\n", feof(file), text);
  printf("%d ", fputc('x', file));
  printf("%d ", ferror(file));
  rewind(file);
  printf("%c\n", fgetc(file));
  fclose(file);
  printf("%d ", remove("kept.txt"));
  printf("%d ", remove("kept.txt"));
  printf("%d %m\n", errno);
  fflush(stdout);
  write(1, "direct\n", 7);
}

int main(void) {
  int n;
  say("%d %s %.2f %Lg", 1, "two", 3.0, 4.5L);
  printf("%a %.2a %A %n|\n", 1.0, 3.14159, -0.1, &n);
  printf("%d\n", n);
  reading();
  files();
}
