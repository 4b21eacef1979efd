static int count;

static void add(void) {
#pragma omp critical // want deadlock: which it holds itself.*10: thread . took
  count++;
}

int main(void) {
#pragma omp parallel
#pragma omp critical
  add();
}
