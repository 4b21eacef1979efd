// Sixty-four threads recurse without end.
static long down(long n) { return down(n + 1) + 1; }

int main(void) {
#pragma omp parallel num_threads(64)
  down(0);
}
