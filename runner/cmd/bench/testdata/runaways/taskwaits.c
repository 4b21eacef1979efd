// Sixty-four threads compute Fibonacci numbers with tasks, and the base case is missing.
static int fib(int n) {
  int a, b;
#pragma omp task shared(a)
  a = fib(n - 1);
#pragma omp task shared(b)
  b = fib(n - 2);
#pragma omp taskwait
  return a + b;
}

int main(void) {
#pragma omp parallel num_threads(64)
#pragma omp single
  fib(30);
}
