// env: OMP_CANCELLATION=true OMP_SCHEDULE=guided,7 OMP_MAX_TASK_PRIORITY=3
#include <omp.h>
#include <stdio.h>

int own = 3;
#pragma omp threadprivate(own)

static void where(void) {
  printf("level %d, active %d, in parallel %d:", omp_get_level(), omp_get_active_level(), omp_in_parallel());
  for (int level = -1; level < 4; level++)
    printf(" %d/%d", omp_get_ancestor_thread_num(level), omp_get_team_size(level));
  printf("\n");
}

static void nest(void) {
#pragma omp parallel num_threads(3)
  {
    int outer = omp_get_thread_num();
    omp_set_num_threads(2);
#pragma omp parallel
#pragma omp parallel if (0)
    if (outer == 2 && omp_get_ancestor_thread_num(2) == omp_get_team_size(2) - 1)
      where();
  }
}

static void locks(void) {
  omp_lock_t lock;
  omp_nest_lock_t nested;
  int a = 0, b = 0;
  omp_init_lock(&lock);
  omp_init_nest_lock(&nested);
#pragma omp parallel
  {
    while (!omp_test_lock(&lock))
      ;
    a++;
    omp_unset_lock(&lock);
    omp_set_nest_lock(&nested);
    b += omp_test_nest_lock(&nested);
    omp_unset_nest_lock(&nested);
    b++;
    omp_unset_nest_lock(&nested);
  }
  omp_destroy_lock(&lock);
  omp_destroy_nest_lock(&nested);
  printf("locks %d %d\n", a, b);
}

static void cancel(void) {
  int found = 0, after = 0;
#pragma omp parallel
#pragma omp for schedule(dynamic)
  for (int i = 0; i < 100; i++) {
    if (i == 9) {
      found = i;
#pragma omp cancel for
    }
#pragma omp cancellation point for
  }
#pragma omp parallel
  {
#pragma omp cancel parallel if (omp_get_thread_num() == 1)
#pragma omp barrier
    after++;
  }
#pragma omp parallel
#pragma omp single
#pragma omp taskgroup
  {
#pragma omp task depend(out : after)
    {
#pragma omp cancel taskgroup
    }
#pragma omp task depend(inout : after)
    after++;
  }
  printf("cancel %d %d\n", found, after);
}

int main(void) {
  omp_sched_t kind;
  int chunk, sum = 0, parts[3];
  omp_get_schedule(&kind, &chunk);
  printf("%d %d %d %d\n", kind, chunk, omp_get_cancellation(), omp_get_max_task_priority());
  printf("%d %d %d\n", omp_get_dynamic(), omp_get_max_active_levels(), omp_get_num_teams());
  where();
  nest();
  omp_set_max_active_levels(2);
  nest();
  locks();
  cancel();

#pragma omp parallel copyin(own) reduction(+ : sum)
  {
#pragma omp single copyprivate(own)
    own *= 5;
    sum += own;
#pragma omp sections
    {
      parts[0] = 1;
#pragma omp section
      parts[1] = 2;
#pragma omp section
      parts[2] = 3;
    }
    sum += parts[0] + parts[1] + parts[2];
  }
#pragma omp teams distribute parallel for reduction(+ : sum) dist_schedule(static, 7)
  for (int i = 0; i < 50; i++)
    sum += i;
  int *block = omp_calloc(4, sizeof(int), omp_default_mem_alloc);
  printf("%d\n", sum + block[3]);
  omp_free(block, omp_default_mem_alloc);
}
