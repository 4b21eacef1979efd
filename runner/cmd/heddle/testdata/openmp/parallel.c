// parallel: nested, if, num_threads, proc_bind; barrier; what a region captures.
#include <omp.h>
#include <stdio.h>

static int team_size(int wanted, int enabled) {
  int size = 0;
#pragma omp parallel num_threads(wanted) if (enabled) proc_bind(spread)
  if (omp_get_thread_num() == 0)
    size = omp_get_num_threads();
  return size;
}

static void nested(void) {
  int seen[2][3] = {0};
  omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2) proc_bind(close)
  {
    int outer = omp_get_thread_num();
#pragma omp parallel num_threads(3) proc_bind(master)
    seen[outer][omp_get_thread_num()] = 100 * omp_get_level() + 10 * omp_get_ancestor_thread_num(1) + omp_get_thread_num();
  }
  for (int i = 0; i < 6; i++)
    printf("%d ", seen[i / 3][i % 3]);
  puts("");
}

static void orphaned_barrier(void) {
#pragma omp barrier
}

static void barriers(void) {
  int mine[4], next[4];
#pragma omp parallel num_threads(4)
  {
    int id = omp_get_thread_num();
    mine[id] = id * id;
#pragma omp barrier
    next[id] = mine[(id + 1) % 4];
    orphaned_barrier();
    mine[id] = next[(id + 1) % 4];
  }
  printf("%d %d %d %d\n", mine[0], mine[1], mine[2], mine[3]);
}

struct point { double x, y; };
static struct point flip(struct point p) { return (struct point){p.y, p.x}; }

static void captures(int n, float scale, struct point p, double grid[n][n]) {
  long sizes[n];
#pragma omp parallel num_threads(n)
  {
    int id = omp_get_thread_num(), own[id + 1];
    static const int offsets[] = {5, 6, 7};
    own[id] = offsets[id];
    sizes[id] = sizeof own + sizeof grid[0];
    grid[id][id] = scale * flip(p).x + own[id];
  }
  for (int i = 0; i < n; i++)
    printf("%ld %g\n", sizes[i], grid[i][i]);
}

static void control_flow(void) {
  int results[4];
#pragma omp parallel num_threads(4)
  {
    int id = omp_get_thread_num(), n = 0;
  again:
    switch (id) {
    case 0: n += 1; break;
    case 1: n += 2; // and on
    default: n += 3;
    }
    if (n < 10)
      goto again;
    results[id] = n;
  }
  printf("%d %d %d %d\n", results[0], results[1], results[2], results[3]);
}

#define THREADS (1 + 2)
#define PARALLEL _Pragma("omp parallel num_threads(THREADS)")

int main(void) {
  printf("%d %d %d\n", team_size(3, 1), team_size(3, 0), team_size(1, 1));
  nested();
  barriers();
  double grid[3][3];
  captures(3, 0.5f, (struct point){1, 8}, grid);
  control_flow();
  PARALLEL
  if (omp_get_thread_num() == 2)
    printf("%d in parallel %d\n", omp_get_num_threads(), omp_in_parallel());
#pragma omp parallel if (0)
  printf("%d at level %d\n", omp_get_num_threads(), omp_get_level());
  for (int n = 1; n <= 2; n++)
#pragma omp parallel num_threads(n)
    if (omp_get_thread_num() == 0)
      printf("round of %d\n", omp_get_num_threads());
}
