#include <stdio.h>
#include <threads.h>

static mtx_t lock;
static cnd_t done;
static once_flag once = ONCE_FLAG_INIT;
static tss_t key;
static int count;

static void prepare(void) { tss_create(&key, NULL); }

static int work(void *argument) {
  call_once(&once, prepare);
  tss_set(key, argument);
  mtx_lock(&lock);
  count++;
  cnd_signal(&done);
  mtx_unlock(&lock);
  return -*(int *)tss_get(key);
}

int main(void) {
  thrd_t threads[2];
  int numbers[] = {3, 4}, result;
  mtx_init(&lock, mtx_plain), cnd_init(&done);
  for (int i = 0; i < 2; i++) thrd_create(&threads[i], work, &numbers[i]);
  mtx_lock(&lock);
  while (count < 2) cnd_wait(&done, &lock);
  printf("%d\n", mtx_trylock(&lock) == thrd_busy);
  mtx_unlock(&lock);
  for (int i = 0; i < 2; i++) thrd_join(threads[i], &result), printf("%d\n", result);
  mtx_destroy(&lock), cnd_destroy(&done);
}
