extern int total;
int ready;

__attribute__((constructor(101))) static void start(void) { ready = 1; }

static int term(int n) { return n * n; }

void add_squares(int count) {
  for (int n = 0; n < count; n++) {
#pragma omp critical(sum)
    total += term(n);
  }
}
