void scale(double *v, int n, double factor) {
  #pragma omp parallel for
  for (int i = 0; i < n; i++)
    v[i] *= factor;
}

int main(void) {
  double v[] = {1, 2, 3, 4};
  scale(v, 4, 2);
  return v[3] != 8;
}
