#include <stdio.h>

static void leave(int *depth) { printf("left %d\n", *depth); }

static const char *size(int n) {
  switch (n) {
  case 0:
    return "none";
  default:
    if (n > 0) {
    case -1:
      return "many";
    }
    break;
  case 1 ... 3:
    return "few";
  }
  return "debt";
}

__attribute__((constructor)) static void before(void) { puts("before"); }

int main(void) {
  for (int n = -2; n < 5; n++)
    printf("%s ", size(n));
  for (int i = 0; i < 3; i++) {
    int depth __attribute__((cleanup(leave))) = i;
    if (i == 0)
      continue;
    goto out;
  }
out:;
  static void *steps[] = {&&one, &&two};
  int at = 0;
  do {
    goto *steps[at];
  one:
    puts("one");
  two:
    puts("two");
  } while (++at < 2);
}
