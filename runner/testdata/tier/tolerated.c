// Loops that race so often that the fast paths come to repeat their accesses. Each is followed, in the
// same epoch, by another access that races for the first time, and so has a finding of its own.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

long sum, seen[4];
char bytes[8];
int cells[4096];

static void race(int which, int i) {
  switch (which) {
  case 0: // data-race
    sum += i;
    break;
  case 1: // data-race
    bytes[i % 8]++;
    break;
  case 2: // data-race
    cells[i % 4095 + 1] = cells[i % 4095];
    break;
  case 3: // data-race
    sum++;
    if (i % 1000 == 999) {
#pragma omp critical
      cells[0]++;
    }
    break;
  case 4: // data-race
    // The second read is an echo of the first, and does not run until that one's race is tolerated.
    if (omp_get_thread_num() == 0)
      sum = i;
    else if (sum >= 0 && i > 39500)
      seen[omp_get_thread_num()] = sum;
    break;
  }
}

int main(int argc, char **argv) {
  int which = atoi(argv[1]);
#pragma omp parallel
  {
    int me = omp_get_thread_num();
    for (int i = 0; i < 40000; i++) {
      race(which, i);
      if (i == 39000) seen[me] += sum;
      if (i == 39001) seen[me] += bytes[1];
      if (i == 39002) seen[me] += cells[i % 4095];
    }
  }
  printf("%ld %ld\n", sum, seen[1]);
}
