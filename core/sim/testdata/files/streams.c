#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SHOW(call) do { errno = 0; long result = (long)(call); printf("%s = %ld, errno %d\n", #call, result, result < 1 ? errno : 0); } while (0)

static long size_of(const char *name) {
  struct stat facts;
  return stat(name, &facts) ? -1 : facts.st_size;
}

static void modes(void) {
  const char *modes[] = {"r", "rb", "r+", "rb+", "w", "w+", "a", "a+", "wx", "re", "rw", "z", ""};
  for (int i = 0; i < sizeof modes / sizeof *modes; i++) {
    FILE *file = fopen("mode.txt", "w");
    fputs("abc", file);
    fclose(file);
    printf("mode '%s'\n", modes[i]);
    SHOW((file = fopen("mode.txt", modes[i])) != NULL);
    if (!file) continue;
    SHOW(ftell(file));
    SHOW(fgetc(file));
    SHOW(feof(file) + 2 * ferror(file));
    SHOW(fseek(file, 1, SEEK_SET));
    SHOW(fwrite("XYZW", 2, 2, file));
    SHOW(ftell(file));
    SHOW(fprintf(file, "%d", 7));
    SHOW(feof_unlocked(file) + 2 * ferror_unlocked(file));
    rewind(file);
    char text[16] = "";
    SHOW(fscanf(file, "%2s", text));
    SHOW(fread(text, 2, 7, file));
    SHOW(feof(file) + 2 * ferror(file));
    puts(text);
    SHOW(fclose(file));
  }
}

static void buffers(void) {
  static char block[5000];
  FILE *file = fopen("buffer.txt", "w");
  fputs("held\n", file);
  SHOW(size_of("buffer.txt"));
  SHOW(fflush(NULL));
  SHOW(size_of("buffer.txt"));
  SHOW(fwrite(block, 1, sizeof block, file));
  SHOW(size_of("buffer.txt"));
  SHOW(fwrite(block, 0, 5, file));
  SHOW(fwrite(block, 5, 0, file));
  SHOW(fseek(file, 10, SEEK_END));
  SHOW(putc_unlocked(0x141, file));
  SHOW(fclose(file));
  file = fopen("lines.txt", "w");
  SHOW(setvbuf(file, NULL, _IOLBF, 0));
  SHOW(setvbuf(file, NULL, 7, 0));
  fputs("one\ntwo", file);
  SHOW(size_of("lines.txt"));
  fclose(file);
  fputs("never closed\n", fopen("left.txt", "w"));
}

static void reading(void) {
  FILE *file = fopen("./data/../in.txt", "r"), *more;
  char *line = NULL, text[8];
  size_t room = 0;
  fpos_t place;
  SHOW(getc_unlocked(file));
  SHOW(ungetc('Q', file));
  SHOW(ungetc(EOF, file));
  SHOW(ftell(file));
  SHOW(getline(&line, &room, file));
  printf("%zu %s", room, line);
  SHOW(fgetpos(file, &place));
  SHOW(fgets(text, 1, file) == text);
  puts(fgets(text, 4, file));
  SHOW(getdelim(&line, &room, 0, file));
  SHOW(getline(&line, &room, file));
  SHOW(feof(file));
  SHOW(getline(&line, &room, file));
  SHOW(fgets(text, 4, file));
  free(line);
  more = fopen("in.txt", "a");
  fputs("+", more);
  fclose(more);
  SHOW(fgetc(file));
  clearerr(file);
  SHOW(fgetc(file));
  SHOW(fsetpos(file, &place));
  SHOW(fgetc(file));
  SHOW(fseek(file, -100, SEEK_CUR));
  SHOW(fseeko(file, 0, 9));
  SHOW(ftello(file));
  SHOW(freopen("data/numbers.txt", "r", stdin) == stdin);
  SHOW(getchar());
  SHOW(fileno(stdin));
  SHOW(fopen("missing.txt", "r"));
  SHOW(fopen("missing/file.txt", "w"));
  SHOW(fopen("in.txt/file.txt", "r"));
  SHOW(fopen("data", "w"));
  SHOW(fgetc(fopen("data", "r")));
}

static void devices(void) {
  char text[8] = "";
  FILE *file = fopen("/dev/stdin", "r");
  puts(fgets(text, sizeof text, file));
  fflush(stdout);
  file = fopen("/dev/stdout", "w");
  fputs("by name\n", file);
  SHOW(fclose(file));
  file = fopen("/dev/null", "r+");
  SHOW(fputs("lost", file));
  SHOW(fflush(file));
  SHOW(fgetc(file));
  SHOW(fgetc(fopen("/dev/zero", "r")));
  SHOW(fread(text, 1, 8, fopen("/dev/urandom", "rb")));
  file = fopen("/dev/full", "w");
  SHOW(fputs("too much", file));
  SHOW(fclose(file));
  SHOW(fputs("x", stdin));
  SHOW(fgetc(stdout));
  clearerr(stdout);
}

static void in_memory(void) {
  char text[8] = "12 34", *grown;
  int first, second;
  size_t length;
  FILE *file = fmemopen(text, 5, "r");
  SHOW(fscanf(file, "%d%d", &first, &second) + first + second);
  SHOW(feof(file));
  SHOW(fileno(file));
  fclose(file);
  file = fmemopen(text, sizeof text, "a");
  SHOW(ftell(file));
  fputs("5", file);
  puts(text);
  fclose(file);
  puts(text);
  file = fmemopen(text, sizeof text, "w");
  fputs("too long for it", file);
  printf("%d\n", fflush(file));
  fclose(file);
  puts(text);
  file = fmemopen(NULL, 16, "w+");
  fputs("own", file);
  SHOW(fseek(file, -2, SEEK_END));
  SHOW(fgetc(file));
  SHOW(fseek(file, 17, SEEK_SET));
  fclose(file);
  file = open_memstream(&grown, &length);
  fflush(file);
  printf("%zu '%s'\n", length, grown);
  for (int i = 0; i < 3000; i++) fprintf(file, "%d,", i);
  fclose(file);
  printf("%zu %zu %s\n", length, strlen(grown), grown + length - 10);
  free(grown);
}

int main(void) {
  modes();
  buffers();
  devices();
  reading();
  in_memory();
  flockfile(stdout);
  SHOW(ftrylockfile(stdout));
  funlockfile(stdout);
  funlockfile(stdout);
  fflush(stdout);
  freopen("rest.txt", "w", stdout);
  puts("redirected");
}
