#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define SHOW(call) do { errno = 0; long result = (long)(call); printf("%s = %ld, errno %d\n", #call, result, result < 0 ? errno : 0); } while (0)

static void bytes(void) {
  char text[16] = "";
  struct stat facts;
  int file = open("made.bin", O_RDWR | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR), copy = dup(file);
  SHOW(open("made.bin", O_RDWR | O_CREAT | O_EXCL, 0600));
  SHOW(write(file, "abcdef", 6));
  SHOW(lseek(copy, 0, SEEK_CUR));
  SHOW(pwrite(file, "Z", 1, 9));
  SHOW(pread(file, text, 3, 2));
  SHOW(pread(file, text, 3, -1));
  SHOW(read(copy, text + 3, 10));
  SHOW(read(copy, text, 1));
  puts(text);
  SHOW(lseek(file, -11, SEEK_END));
  SHOW(ftruncate(file, 8));
  SHOW(fstat(file, &facts));
  printf("%o %ld %ld %zu %zu\n", facts.st_mode, facts.st_size, (long)facts.st_nlink, sizeof facts, offsetof(struct stat, st_mtime));
  SHOW(fcntl(file, F_SETFL, O_APPEND));
  SHOW(fcntl(copy, F_GETFL));
  SHOW(dprintf(file, "%d", 42));
  SHOW(fsync(file));
  SHOW(close(file));
  SHOW(close(file));
  SHOW(write(file, "x", 1));
  SHOW(open("in.txt", O_RDONLY) == file);
  SHOW(write(file, "x", 1));
  SHOW(fdopen(file, "w") ? 0 : -1);
  SHOW(isatty(file));

  char *mapped = mmap(NULL, 6, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
  mapped[0] = 'F';
  printf("%.5s %d\n", mapped, mapped[4000]);
  SHOW(munmap(mapped, 6));
  SHOW(mmap(NULL, 0, PROT_READ, MAP_PRIVATE, file, 0));
  SHOW(mmap(NULL, 6, PROT_WRITE, MAP_SHARED, file, 0));
  SHOW(*(int *)mmap(NULL, 4, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  SHOW(unlink("in.txt"));
  SHOW(read(file, text, 2));
  SHOW(fclose(fdopen(file, "r")));
  SHOW(read(file, text, 2));

  fflush(stdout);
  int saved = dup(1);
  dup2(creat("caught.txt", 0644), 1);
  puts("caught");
  fflush(stdout);
  SHOW(dup2(saved, 1));
}

static void names(void) {
  struct stat facts;
  SHOW(mkdir("out", 0755));
  SHOW(mkdir("out/", 0755));
  SHOW(mkdir("a/b", 0755));
  SHOW(stat("out", &facts) + S_ISDIR(facts.st_mode));
  SHOW(stat("made.bin/", &facts));
  SHOW(stat("", &facts));
  SHOW(access("data/numbers.txt", R_OK | W_OK));
  SHOW(access("data/numbers.txt", X_OK));
  SHOW(access("nothing", F_OK));
  SHOW(rename("data/numbers.txt", "out/moved.txt"));
  SHOW(rename("nothing", "other"));
  SHOW(rename("made.bin", "out"));
  SHOW(rename("out", "made.bin"));
  SHOW(rename("out", "out/inner"));
  SHOW(rename("data", "out"));
  SHOW(rename("out", "results"));
  SHOW(rmdir("results"));
  SHOW(unlink("data"));
  SHOW(remove("data"));
  SHOW(open("results", O_WRONLY));
  SHOW(open("made.bin", O_RDONLY | O_DIRECTORY));
  SHOW(chdir("results"));
  SHOW(truncate("moved.txt", 3));
  char path[4200];
  SHOW(close(creat(strcat(getcwd(path, 4096), "/../absolute.txt"), 0644)));
  SHOW(chdir(".."));

  char name[] = "results/partXXXXXX";
  SHOW(write(mkstemp(name), "x", 1));
  DIR *folder = opendir("results");
  int files = 0, letters = 0;
  for (struct dirent *entry; (entry = readdir(folder));) {
    files += entry->d_type == DT_REG;
    letters += strlen(entry->d_name);
  }
  printf("%d %d %d\n", files, letters, closedir(folder));
  SHOW(unlink(name));

  const char *paths[] = {"", "/", "//", "///", "a", "a/", "/a", "//a", "a/b", "/a//b//", "..", "a/."};
  for (int i = 0; i < sizeof paths / sizeof *paths; i++) {
    char one[16], other[16];
    printf("'%s' '%s' '%s'\n", paths[i], dirname(strcpy(one, paths[i])), basename(strcpy(other, paths[i])));
  }
}

int main(void) {
  bytes();
  names();
}
