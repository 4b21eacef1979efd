int f(int n) {
  int a = 1
  if (n > 0 {
    a++;
  }
  return a +;
}

int g(void) { return f(1, 2); }
