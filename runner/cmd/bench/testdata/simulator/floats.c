// A floating-point loop: pi by the midpoint rule.
int main(void) {
  const long steps = SCALE * 1000000L;
  double sum = 0;
  for (long i = 0; i < steps; i++) {
    double x = (i + 0.5) / steps;
    sum += 4 / (1 + x * x);
  }
  return sum / steps < 3.14;
}
