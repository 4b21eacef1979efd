// master, masked, critical and flush.
#include <omp.h>
#include <stdio.h>

static void chosen_threads(int which) {
  int by_master = -1, by_masked = -1, by_filter = -1;
#pragma omp parallel num_threads(4)
  {
#pragma omp master
    by_master = omp_get_thread_num();
#pragma omp masked
    by_masked = omp_get_thread_num();
#pragma omp masked filter(which)
    by_filter = omp_get_thread_num();
  }
  printf("%d %d %d\n", by_master, by_masked, by_filter);
#pragma omp parallel master num_threads(2)
  printf("master of %d\n", omp_get_num_threads());
#pragma omp parallel masked filter(1) num_threads(3)
  printf("thread %d\n", omp_get_thread_num());
}

static void criticals(void) {
  int plain = 0, named = 0, hinted = 0;
#pragma omp parallel for num_threads(4)
  for (int i = 0; i < 40; i++) {
#pragma omp critical
    {
      plain += i;
#pragma omp critical(inner)
      named++;
    }
#pragma omp critical(inner)
    named++;
#pragma omp critical(busy) hint(omp_sync_hint_contended)
    hinted += 2;
  }
  printf("%d %d %d\n", plain, named, hinted);
}

#define HAND_OVER(before, after) {             \
    int data = 0, ready = 0;                   \
    _Pragma("omp parallel num_threads(2)")     \
    if (omp_get_thread_num() == 0) {           \
      data = 42;                               \
      _Pragma(before)                          \
      _Pragma("omp atomic write")              \
      ready = 1;                               \
    } else {                                   \
      for (int seen = 0; !seen;) {             \
        _Pragma("omp atomic read")             \
        seen = ready;                          \
      }                                        \
      _Pragma(after)                           \
      printf("%s: %d\n", after, data);         \
    }                                          \
  }

int main(void) {
  chosen_threads(2);
  criticals();
  HAND_OVER("omp flush", "omp flush")
  HAND_OVER("omp flush(data, ready)", "omp flush(data, ready)")
  HAND_OVER("omp flush release", "omp flush acquire")
  HAND_OVER("omp flush acq_rel", "omp flush acq_rel")
}
