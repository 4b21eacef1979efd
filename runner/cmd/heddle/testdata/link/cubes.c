extern int total, ready;

__attribute__((constructor(102))) static void start(void) { ready = 10 * ready + 2; }

static int term(int n) { return n * n * n; }

void add_cubes(int count) {
  for (int n = 0; n < count; n++) {
#pragma omp critical(sum)
    total += term(n);
  }
}
