int calls;
int *kept;

int square(int x) { return x * x; }

int first(const int *p) { return *p; }

void keep(int *p) { kept = p; }

int depth(int n) {
  calls++;
  return n > 0 ? 1 + depth(n - 1) : 0;
}
