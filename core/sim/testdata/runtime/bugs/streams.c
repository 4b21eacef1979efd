#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int shared;

// nothing
void lock_orders_its_holders(void) {
#pragma omp parallel num_threads(3)
  {
    flockfile(stdout);
    flockfile(stdout);
    funlockfile(stdout);
    printf("%d\n", ++shared);
    funlockfile(stdout);
  }
}

// nothing
void lock_keeps_other_writers_out(void) {
  FILE *file = tmpfile();
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) {
    flockfile(file);
    long start = ftell(file);
    fputc('a', file);
    fputc('b', file);
    if (ftell(file) != start + 2) abort();
    funlockfile(file);
  } else {
    for (int i = 0; i < 4; i++) fputc('-', file);
  }
}

// nothing
void threads_share_a_stream_in_memory(void) {
  char *text;
  size_t size;
  FILE *file = open_memstream(&text, &size);
#pragma omp parallel num_threads(3)
  {
    fputs("line\n", file);
    fflush(file);
  }
  fclose(file);
  free(text);
}

// data-race
void printing_orders_nothing(void) {
#pragma omp parallel num_threads(2)
  {
    puts("before");
    shared++;
    puts("after");
  }
}

// deadlock: the lock of a FILE
void lock_is_held_over_a_barrier(void) {
#pragma omp parallel num_threads(2)
  {
    if (omp_get_thread_num() == 0) flockfile(stdout);
#pragma omp barrier
    puts("blocked");
  }
}

// api-misuse: has not locked
void unlock_without_lock(void) { funlockfile(stdout); }

// api-misuse: has been closed
void closed_twice(void) {
  FILE *file = tmpfile();
  fclose(file);
  fclose(file);
}

// undefined-behavior: no conversion "%y"
void unknown_conversion(void) { printf("%y", 1); }
