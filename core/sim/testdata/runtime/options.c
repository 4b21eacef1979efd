#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int flag;
static const struct option known[] = {
    {"size", required_argument, 0, 's'}, {"silent", no_argument, &flag, 7}, {"color", optional_argument, 0, 'c'},
    {"colour", optional_argument, 0, 'c'}, {"add", no_argument, 0, 'a'}, {"address", required_argument, 0, 300}, {0}};
static char *words[] = {"-a", "-ab", "-s", "-s3", "-c", "-cred", "-abs", "-x", "-:", "-", "--", "one", "two", "--size",
                        "--size=4", "--si", "--sil", "--silent=1", "--col", "--color=red", "--add", "--ad", "--no",
                        "-size", "-add", "-W", "-Wadd", "size=2", "-si", "--=", "-axb", ""};
static const char *lists[] = {"abs:c::", ":abs:c::", "+abs:c::", "-abs:c::", "+:as:", "abs:W;", "-:"};

static unsigned draw(void) {
  static unsigned state = 1;
  return (state = state * 1103515245 + 12345) >> 16;
}

static int next(int dialect, int count, char **args, const char *list, int *index) {
  if (dialect == 0) return getopt(count, args, list);
  return (dialect == 1 ? getopt_long : getopt_long_only)(count, args, list, known, index);
}

int main(void) {
  opterr = 0;
  for (int round = 0; round < 1500; round++) {
    char *args[9] = {"program"};
    int count = 1 + draw() % 8, index = -1;
    for (int i = 1; i < count; i++) printf("%s ", args[i] = words[draw() % (sizeof words / sizeof *words)]);
    const char *list = lists[draw() % (sizeof lists / sizeof *lists)];
    printf("with %s in dialect %d:", list, round % 3);
    if (round == 1400) setenv("POSIXLY_CORRECT", "1", 1);
    optind = flag = 0;
    for (int c; (c = next(round % 3, count, args, list, &index)) != -1;)
      printf(" [%d %s %d %d %d %d]", c, optarg ? optarg : "none", optind, optopt, index, flag);
    for (int i = 1; i < count; i++) printf(i == optind ? " | %s" : " %s", args[i]);
    printf(" %d\n", optind);
  }
}
