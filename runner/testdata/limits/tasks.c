// A long line of tasks, tasks with dependences, groups, loops and regions.
static void line(int left) {
  if (left > 0) {
#pragma omp task
    line(left - 1);
  }
}

int main(void) {
  int x = 0, cells[4] = {0};
#pragma omp parallel
#pragma omp single
  line(10000);
  for (int round = 0; round < 3000; round++) {
#pragma omp parallel num_threads(2)
    {
#pragma omp single
#pragma omp taskgroup
      for (int i = 0; i < 4; i++) {
#pragma omp task depend(inout : x) depend(out : cells[i])
        cells[i] = ++x;
      }
#pragma omp single
#pragma omp taskloop num_tasks(2)
      for (int i = 0; i < 4; i++) cells[i]++;
#pragma omp for ordered(1) schedule(dynamic)
      for (int i = 0; i < 4; i++) {
#pragma omp ordered depend(sink : i - 1)
        x--;
#pragma omp ordered depend(source)
      }
    }
  }
  return x;
}
