// cancel and cancellation point, for each kind of construct.
// env: OMP_CANCELLATION=true
#include <omp.h>
#include <stdio.h>

static void region(int really) {
  int before = 0, after = 0;
#pragma omp parallel num_threads(4)
  {
#pragma omp atomic
    before++;
    if (omp_get_thread_num() == 1) {
#pragma omp cancel parallel if (really)
    }
#pragma omp barrier
#pragma omp atomic
    after++;
  }
  printf("parallel: %d %d\n", before, after);
}

static void waiting_at_a_point(void) {
#pragma omp parallel num_threads(2)
  {
    if (omp_get_thread_num() == 0) {
#pragma omp cancel parallel
    }
    for (;;) {
#pragma omp cancellation point parallel
    }
  }
  puts("left an endless loop");
}

static void loop(int wanted) {
  int found = -1, later = 0;
#pragma omp parallel num_threads(3)
  {
#pragma omp for schedule(static, 2)
    for (int i = 0; i < 30; i++) {
      if (i == wanted) {
        found = i;
#pragma omp cancel for
        found = -2;
      }
#pragma omp cancellation point for
    }
#pragma omp atomic
    later++;
  }
  printf("for: %d %d\n", found, later);
}

static void sections(void) {
  int reached = 0;
#pragma omp parallel sections num_threads(2)
  {
#pragma omp section
    {
      reached = 1;
#pragma omp cancel sections
      reached = 2;
    }
#pragma omp section
    {
#pragma omp cancellation point sections
    }
  }
  printf("sections: %d\n", reached);
}

static void tasks(void) {
  int first = 0, second = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
#pragma omp taskgroup
  {
#pragma omp task depend(out : first)
    {
      first = 1;
#pragma omp cancel taskgroup
      first = 2;
    }
#pragma omp task depend(in : first)
    {
#pragma omp cancellation point taskgroup
      second = 1;
    }
  }
  printf("taskgroup: %d %d\n", first, second);
}

static void count(int **released) { ++**released; }

static void finalisation(void) {
  int released = 0;
#pragma omp parallel num_threads(1)
  {
    int *guard __attribute__((cleanup(count))) = &released;
#pragma omp cancel parallel
    released = 100;
  }
  printf("released %d\n", released);
}

int main(void) {
  region(1);
  region(0);
  waiting_at_a_point();
  loop(17);
  loop(100);
  sections();
  tasks();
  finalisation();
}
