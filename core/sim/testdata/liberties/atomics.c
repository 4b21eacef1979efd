#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#define LOAD(x, order) atomic_load_explicit(&(x), memory_order_##order)
#define STORE(x, value, order) atomic_store_explicit(&(x), value, memory_order_##order)
#define ADD(x, value, order) atomic_fetch_add_explicit(&(x), value, memory_order_##order)
#define FENCE(order) atomic_thread_fence(memory_order_##order)

atomic_int x, y, data, flag, wants[2], turn;
int a, b, c, d, inside;

void work(int self);
void *start(void *self) { work((int)(long)self); return 0; }
void together(int count) {
  pthread_t threads[4];
  for (long i = 0; i < count; i++) pthread_create(&threads[i], 0, start, (void *)i);
  for (int i = 0; i < count; i++) pthread_join(threads[i], 0);
}

#define MESSAGE(send, before, receive, after) \
  void work(int self) { \
    if (self == 0) { STORE(data, 9, relaxed); before; STORE(flag, 1, send); return; } \
    while (!LOAD(flag, receive)) {} \
    after; \
    assert(LOAD(data, relaxed) == 9); \
  }
#define BUFFERING(store, between, load) \
  void work(int self) { \
    if (self == 0) { STORE(x, 1, store); between; a = LOAD(y, load); } \
    else { STORE(y, 1, store); between; b = LOAD(x, load); } \
  } \
  int main(void) { together(2); assert(a || b); }
#define READERS(store, load, between) \
  void work(int self) { \
    if (self == 0) STORE(x, 1, store); \
    if (self == 1) STORE(y, 1, store); \
    if (self == 2) { a = LOAD(x, load); between; b = LOAD(y, load); } \
    if (self == 3) { c = LOAD(y, load); between; d = LOAD(x, load); } \
  } \
  int main(void) { together(4); assert(!(a && !b && c && !d)); }
#define PETERSON(store, load, yield, rounds) \
  void work(int self) { \
    for (int i = 0; i < rounds; i++) { \
      STORE(wants[self], 1, store); \
      yield; \
      while (LOAD(wants[!self], load) && LOAD(turn, load) != self) {} \
      inside++; \
      STORE(wants[self], 0, store); \
    } \
  } \
  int main(void) { together(2); }
#define DEKKER(between) \
  void work(int self) { \
    STORE(wants[self], 1, relaxed); \
    between; \
    while (LOAD(wants[!self], relaxed)) { \
      if (LOAD(turn, relaxed) == self) continue; \
      STORE(wants[self], 0, relaxed); \
      while (LOAD(turn, relaxed) != self) {} \
      STORE(wants[self], 1, relaxed); \
      between; \
    } \
    FENCE(acquire); \
    inside++; \
    STORE(turn, !self, relaxed); \
    FENCE(release); \
    STORE(wants[self], 0, relaxed); \
  } \
  int main(void) { together(2); }
#define SEQLOCK(writing, reading) \
  void work(int self) { \
    for (int i = 1; i <= 2 && self == 0; i++) { \
      STORE(turn, 2 * i - 1, relaxed); \
      writing; \
      STORE(x, i, relaxed); \
      STORE(y, i, relaxed); \
      STORE(turn, 2 * i, release); \
    } \
    for (int i = 0; i < 2 && self == 1; i++) { \
      int before, first, second; \
      do { \
        before = LOAD(turn, acquire); \
        first = LOAD(x, relaxed); \
        second = LOAD(y, relaxed); \
        reading; \
      } while (before % 2 || before != LOAD(turn, relaxed)); \
      assert(first == second); \
    } \
  } \
  int main(void) { together(2); }
#define RING(store, load, items) \
  atomic_int slots[4], head, tail; \
  void work(int self) { \
    for (int i = 0; i < items; i++) { \
      if (self == 0) { \
        while (i - LOAD(tail, acquire) == 4) {} \
        STORE(slots[i % 4], i + 1, relaxed); \
        STORE(head, i + 1, store); \
      } else { \
        while (LOAD(head, load) == i) {} \
        assert(LOAD(slots[i % 4], relaxed) == i + 1); \
        STORE(tail, i + 1, release); \
      } \
    } \
  } \
  int main(void) { together(2); }
#define SPIN_LOCK(take, leave) \
  void work(int self) { \
    while (atomic_exchange_explicit(&flag, 1, memory_order_##take)) {} \
    STORE(x, LOAD(x, relaxed) + 1, relaxed); \
    STORE(flag, 0, leave); \
  } \
  int main(void) { together(2); assert(x == 2); }

//- relaxed message = assertion: reads the old value 0 of 'data'.*thread 1 had stored 9 to 'data'
MESSAGE(relaxed, , relaxed, )
int main(void) { together(2); }

//- message with no acquire = assertion: old value 0 of 'data'
MESSAGE(release, , relaxed, )
int main(void) { together(2); }

//- message with no release = assertion: old value 0 of 'data'
MESSAGE(relaxed, , seq_cst, )
int main(void) { together(2); }

//- message with one fence = assertion: old value 0 of 'data'
MESSAGE(relaxed, FENCE(seq_cst), relaxed, )
int main(void) { together(2); }

//- released message = nothing
MESSAGE(release, , acquire, )
int main(void) { together(3); }

//- fenced message = nothing
MESSAGE(relaxed, FENCE(release), relaxed, FENCE(acquire))
int main(void) { together(3); }

//- message after long work = assertion, too long: old value 0 of 'data'
MESSAGE(relaxed, , relaxed, )
int main(void) {
  for (int i = 0; i < 100000; i++) ADD(x, 1, relaxed);
  together(2);
}

//- message that is not waited for = assertion: old value 0 of 'data'
void work(int self) {
  if (self == 0) STORE(data, 9, relaxed), STORE(flag, 1, relaxed);
  else if (LOAD(flag, relaxed)) assert(LOAD(data, relaxed) == 9);
}
int main(void) { together(2); }

//- relayed message = assertion: old value 0 of 'data'
void work(int self) {
  if (self == 0) STORE(data, 9, relaxed);
  if (self == 1 && LOAD(data, relaxed)) STORE(flag, 1, relaxed);
  if (self == 2 && LOAD(flag, acquire)) assert(LOAD(data, relaxed));
}
int main(void) { together(3); }

//- relayed message, released = nothing
void work(int self) {
  if (self == 0) STORE(data, 9, relaxed);
  if (self == 1 && LOAD(data, relaxed)) STORE(flag, 1, release);
  if (self == 2 && LOAD(flag, acquire)) assert(LOAD(data, relaxed));
}
int main(void) { together(3); }

//- stale null pointer = out-of-bounds: old value 0x0 of 'published'
int *_Atomic published;
void work(int self) {
  if (self == 0) { STORE(published, &a, relaxed); STORE(flag, 1, relaxed); return; }
  while (!LOAD(flag, relaxed)) {}
  b = *LOAD(published, relaxed);
}
int main(void) { together(2); }

//- relaxed buffering = assertion: a stale read
BUFFERING(relaxed, , relaxed)

//- released buffering = assertion: a stale read
BUFFERING(release, FENCE(acq_rel), acquire)

//- buffering with seq_cst loads = assertion: a stale read
BUFFERING(release, , seq_cst)

//- seq_cst buffering = nothing
BUFFERING(seq_cst, LOAD(data, relaxed), seq_cst)

//- fenced buffering = nothing
BUFFERING(relaxed, FENCE(seq_cst), relaxed)

//- buffering with many fences between = nothing
BUFFERING(relaxed, for (int i = 0; i < 40; i++) FENCE(seq_cst), relaxed)

//- acquiring readers = assertion: a stale read
READERS(release, acquire, )

//- seq_cst readers = nothing
READERS(seq_cst, seq_cst, LOAD(data, relaxed))

//- fenced readers = nothing
READERS(relaxed, relaxed, FENCE(seq_cst))

//- crossed stores = assertion: an overtaken store.*so 1 stays
void work(int self) {
  if (self == 0) STORE(x, 1, release), STORE(y, 2, release);
  else STORE(y, 1, release), STORE(x, 2, release);
}
int main(void) { together(2); assert(x + y > 2); }

//- released Peterson = data-race: old value 0 of 'wants
PETERSON(release, acquire, STORE(turn, !self, release), 1)

//- Peterson with a fence after both stores = data-race: 'inside'
PETERSON(release, acquire, STORE(turn, !self, release); FENCE(seq_cst), 1)

//- Peterson with an exchange = nothing
PETERSON(release, acquire, atomic_exchange_explicit(&turn, !self, memory_order_acq_rel), 2)

//- long seq_cst Peterson = nothing, too long
PETERSON(seq_cst, seq_cst, STORE(turn, !self, seq_cst); LOAD(data, relaxed), 300)

//- Dekker with weak fences = data-race: old value 0 of 'wants
DEKKER(FENCE(acq_rel))

//- Dekker = nothing
DEKKER(FENCE(seq_cst))

//- seqlock with no fence in the reader = assertion: a stale read
SEQLOCK(FENCE(release), )

//- seqlock with no fence in the writer = assertion: a stale read
SEQLOCK(, FENCE(acquire))

//- seqlock = nothing
SEQLOCK(FENCE(release), FENCE(acquire))

//- long relaxed ring = assertion, too long: of 'slots
RING(relaxed, acquire, 3000)

//- long ring = nothing, too long
RING(release, acquire, 3000)

//- relaxed spin lock = assertion: 'x'
SPIN_LOCK(relaxed, relaxed)

//- spin lock = nothing
SPIN_LOCK(acquire, release)

//- last to finish reads the results = assertion: a stale read
void work(int self) {
  STORE(wants[self], 1, relaxed);
  if (ADD(turn, 1, relaxed) == 1) assert(LOAD(wants[!self], relaxed));
}
int main(void) { together(2); }

//- last to finish acquires the results = nothing
void work(int self) {
  STORE(wants[self], 1, relaxed);
  if (ADD(turn, 1, acq_rel) == 1) assert(LOAD(wants[!self], relaxed));
}
int main(void) { together(2); }

//- a counter never goes back = nothing, too long
void work(int self) {
  for (int i = 0, seen = 0; i < 200; i++) {
    int now = LOAD(x, relaxed);
    assert(now >= seen);
    seen = ADD(x, 1, relaxed) + 1;
  }
}
int main(void) { together(4); assert(LOAD(x, relaxed) == 800); }

//- more locations than are remembered = nothing, too long
atomic_int cells[3000];
void work(int self) {
  for (int i = 0; i < 3000 && self == 0; i++) b = 1, STORE(cells[i], 1, relaxed);
  if (self == 0) { STORE(cells[0], 2, release); for (int i = 1; i < 3000; i++) LOAD(cells[i], relaxed); return; }
  while (LOAD(cells[0], acquire) != 2) {}
  for (int i = 1; i < 3000; i++) assert(b && LOAD(cells[i], relaxed));
}
int main(void) { together(2); }

//- plain stores between rounds = nothing
void work(int self) { __atomic_fetch_add(&a, 1 + __atomic_load_n(&a, __ATOMIC_RELAXED) / 8, __ATOMIC_RELAXED); }
int main(void) {
  for (int round = 0; round < 2; round++) {
    a = 2 * round;
    together(2);
    assert(__atomic_load_n(&a, __ATOMIC_RELAXED) == 2 * round + 2);
  }
}

//- weak exchange tried once = assertion: spurious failure.*although 'x' has the expected value
void work(int self) {}
int main(void) {
  int expected = 0;
  atomic_compare_exchange_weak(&x, &expected, 7);
  assert(x == 7);
}

//- election with a weak exchange = assertion: spurious failure
void work(int self) {
  int expected = 0;
  if (atomic_compare_exchange_weak(&x, &expected, 1)) y++;
}
int main(void) { together(4); assert(y == 1); }

//- election with a strong exchange = nothing
void work(int self) {
  int expected = 0;
  if (atomic_compare_exchange_strong_explicit(&x, &expected, 1, memory_order_relaxed, memory_order_relaxed)) y++;
  else assert(expected == 1);
}
int main(void) { together(3); assert(y == 1); }

//- weak exchange in a loop = nothing
void work(int self) {
  int old = LOAD(x, relaxed);
  while (!atomic_compare_exchange_weak(&x, &old, old + 1)) {}
}
int main(void) { together(3); assert(x == 3); }

//- retries that are counted = nothing
void work(int self) {
  int old = x;
  while (!atomic_compare_exchange_weak(&x, &old, old + 1)) y++;
}
int main(void) { together(2); assert(x == 2); }

//- lock of a weak exchange = nothing
void work(int self) {
  int expected;
  do expected = 0;
  while (!atomic_compare_exchange_weak_explicit(&flag, &expected, 1, memory_order_acquire, memory_order_relaxed));
  inside++;
  STORE(flag, 0, release);
}
int main(void) { together(2); assert(inside == 2); }

//- lock-free stack = nothing
struct node { struct node *next; } *_Atomic top;
void work(int self) {
  struct node *node = malloc(sizeof *node);
  node->next = LOAD(top, relaxed);
  while (!atomic_compare_exchange_weak_explicit(&top, &node->next, node, memory_order_release, memory_order_relaxed)) {}
}
int main(void) { together(3); assert(!top->next->next->next); }
