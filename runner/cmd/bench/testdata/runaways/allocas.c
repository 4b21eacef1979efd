// Sixty-four threads call alloca in a loop.
int main(void) {
#pragma omp parallel num_threads(64)
  for (;;) {
    char *byte = __builtin_alloca(1);
    *byte = 1;
  }
}
