// Each function is a program. The comment before it has what check must find.
#include <omp.h>

int x, y, a[100];
omp_lock_t first, second;

// data-race
void sibling_tasks(void) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(in : y)
    x = 1;
#pragma omp task depend(in : y)
    x = 2;
  }
}

// data-race
void taskwait_skips_grandchildren(void) {
#pragma omp parallel num_threads(3)
#pragma omp single
  {
#pragma omp task
#pragma omp task
    x = 1;
#pragma omp taskwait
    y = x;
  }
}

// data-race
void taskloop_dependence(void) {
#pragma omp parallel
#pragma omp single
#pragma omp taskloop
  for (int i = 0; i < 99; i++)
    a[i] = a[i + 1];
}

// data-race
void two_chunks(void) {
#pragma omp parallel for schedule(dynamic)
  for (int i = 0; i < 2; i++)
    x = i;
}

// data-race
void single_beside_master(void) {
#pragma omp parallel
  {
#pragma omp master
    x = 1;
#pragma omp single
    y = x;
  }
}

// data-race
void ordered_orders_only_its_regions(void) {
#pragma omp parallel for ordered schedule(static, 1)
  for (int i = 0; i < 2; i++) {
    if (i == 0)
      x = 1;
    else
#pragma omp ordered
      y = x;
  }
}

// data-race
void critical_across_teams(void) {
#pragma omp teams
#pragma omp parallel
#pragma omp critical
  x++;
}

// data-race
void target_nowait(void) {
#pragma omp target map(x) nowait
  x = 1;
  x = 2;
#pragma omp taskwait
}

// nothing
void tasks_index_by_thread(void) {
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < 20; i++)
#pragma omp task
    a[omp_get_thread_num()] += i;
}

// nothing
void reserved_work_is_taken_in_the_end(void) {
  omp_init_lock(&first);
#pragma omp parallel num_threads(2)
  {
    if (omp_get_thread_num() == 0)
      omp_set_lock(&first);
#pragma omp barrier
    if (omp_get_thread_num() == 1)
      omp_set_lock(&first);
#pragma omp single nowait
    x++;
#pragma omp for schedule(dynamic) nowait
    for (int i = 0; i < 9; i++)
      y++;
#pragma omp task
    a[0]++;
#pragma omp taskwait
    omp_unset_lock(&first);
  }
}

// barrier-mismatch: only part of the team reaches this barrier
void barrier_in_a_branch(void) {
#pragma omp parallel
  if (omp_get_thread_num() == 1) {
#pragma omp barrier
  }
}

// barrier-mismatch: different barriers
void two_barriers(void) {
#pragma omp parallel
  if (omp_get_thread_num() == 1) {
#pragma omp barrier
  } else {
#pragma omp barrier
  }
}

// barrier-mismatch: worksharing construct
void loop_in_a_branch(void) {
#pragma omp parallel
  {
    if (omp_get_thread_num() == 1)
#pragma omp for nowait
      for (int i = 0; i < 9; i++)
        a[i] = i;
#pragma omp barrier
  }
}

static void count(void) {
#pragma omp critical(counter)
  x++;
}

// deadlock: the critical section 'counter'
void critical_through_a_call(void) {
#pragma omp critical(counter)
  count();
}

// deadlock: the lock 'second'
void inverted_locks(void) {
  omp_init_lock(&first);
  omp_init_lock(&second);
#pragma omp parallel num_threads(2)
  {
    omp_lock_t *outer = omp_get_thread_num() ? &first : &second, *inner = outer == &first ? &second : &first;
    omp_set_lock(outer);
    omp_set_lock(inner);
    omp_unset_lock(inner);
    omp_unset_lock(outer);
  }
}

// api-misuse: before it is initialised
void lock_without_init(void) { omp_set_lock(&first); }

// api-misuse: which it does not hold
void unset_twice(void) {
  omp_init_lock(&first);
  omp_set_lock(&first);
  omp_unset_lock(&first);
  omp_unset_lock(&first);
}

// nothing: OMP_CANCELLATION
void cancel_is_off(void) {
#pragma omp parallel
  {
#pragma omp cancel parallel
  }
}

// nothing: 'map' clauses are not checked
void target_is_on_the_host(void) {
#pragma omp target map(to : x)
  x++;
}
