// A recursive function.
static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int main(void) {
  int wrong = 0;
  for (int i = 0; i < SCALE; i++) wrong |= fibonacci(27) != 196418;
  return wrong;
}
