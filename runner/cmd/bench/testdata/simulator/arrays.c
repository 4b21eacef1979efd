// An array loop: a stencil over a million bytes.
enum { N = 65536 };
static double a[N], b[N];

int main(void) {
  for (int i = 0; i < N; i++) a[i] = i % 7;
  for (int sweep = 0; sweep < SCALE * 4; sweep++) {
    for (int i = 1; i < N - 1; i++) b[i] = (a[i - 1] + a[i] + a[i + 1]) / 3;
    for (int i = 1; i < N - 1; i++) a[i] = b[i];
  }
  return a[N / 2] < 2;
}
