#include <assert.h>
#include <omp.h>
#include <unistd.h>

#define OMP(text) _Pragma(#text)
#define READ(into, from, order) OMP(omp atomic read order) into = from
#define WRITE(to, value, order) OMP(omp atomic write order) to = value

int data, flag, wants[2], inside;

#define MESSAGE(send, receive, between) \
  int main(void) { \
    OMP(omp parallel num_threads(2)) \
    if (omp_get_thread_num() == 0) { \
      WRITE(data, 9, ); \
      between \
      WRITE(flag, 1, send); \
    } else { \
      int seen = 0; \
      while (!seen) { READ(seen, flag, receive); } \
      between \
      READ(seen, data, ); \
      assert(seen == 9); \
    } \
  }
#define EXCLUSION(order, between) \
  int main(void) { \
    OMP(omp parallel num_threads(2)) \
    { \
      int self = omp_get_thread_num(), other; \
      WRITE(wants[self], 1, order); \
      between \
      READ(other, wants[!self], order); \
      if (!other) inside++; \
    } \
  }

//- message = assertion: old value 0 of 'data'
MESSAGE(, , )

//- flushed message = nothing
MESSAGE(, , OMP(omp flush))

//- released message = nothing
MESSAGE(release, acquire, )

//- exclusion = data-race: old value 0 of 'wants
EXCLUSION(, )

//- exclusion with a weak flush = data-race: old value 0 of 'wants
EXCLUSION(, OMP(omp flush acq_rel))

//- flushed exclusion = nothing
EXCLUSION(, OMP(omp flush))

//- seq_cst exclusion = nothing
EXCLUSION(seq_cst, )

//- barriers and locks order atomics = nothing
int main(void) {
  #pragma omp parallel num_threads(2)
  {
    int seen;
    WRITE(wants[omp_get_thread_num()], 1, );
    #pragma omp barrier
    READ(seen, wants[!omp_get_thread_num()], );
    assert(seen);
    #pragma omp critical
    {
      READ(seen, data, );
      WRITE(data, seen + 1, );
    }
  }
  assert(data == 2);
}

//- tasks order atomics = nothing
int main(void) {
  #pragma omp parallel num_threads(2)
  #pragma omp single
  {
    int seen;
    #pragma omp task depend(out: data)
    { WRITE(data, 1, ); }
    #pragma omp task depend(in: data)
    { READ(seen, data, ); WRITE(flag, seen, ); }
    #pragma omp taskwait
    READ(seen, flag, );
    assert(seen);
  }
}

//- sleep for a barrier = assertion: a sleep orders nothing
int main(void) {
  #pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) {
    WRITE(data, 1, seq_cst);
  } else {
    int seen;
    sleep(1);
    READ(seen, data, seq_cst);
    assert(seen);
  }
}
