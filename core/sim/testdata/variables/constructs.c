void stop(void) {}
int main(void) {
  struct { unsigned total; } shared = {-1}; // shared: struct {...} = {total = 4294967295}
  unsigned hidden = 1;                      // hidden: unsigned int = not set
  char first = 'f';                         // first: char = 102 'f'
  unsigned sum = 9;                         // sum: unsigned int = 0
#pragma omp parallel num_threads(1) private(hidden) firstprivate(first) reduction(+ : sum)
  {
    stop();
    hidden = shared.total + first;
    sum += hidden;
  }
}
