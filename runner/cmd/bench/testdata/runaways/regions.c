// Parallel regions nest without end.
static void nest(void) {
#pragma omp parallel
  nest();
}

int main(void) { nest(); }
