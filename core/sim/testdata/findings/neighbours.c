// One dependence, between iterations that a block schedule gives to one thread.
int a[100];

int main(void) {
#pragma omp parallel for
  for (int i = 0; i < 100; i++)
    a[i == 41 ? 40 : i] = i; // want data-race: on 'a\[40\]'
}
