#define _GNU_SOURCE
#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

#define SHOW(call) do { errno = 0; long result = (long)(call); printf("%s: %ld, %d\n", #call, result, errno); } while (0)

static void memory(void) {
  void *(*volatile resize)(void *, size_t) = realloc;
  int (*volatile align)(void **, size_t, size_t) = posix_memalign;
  void *block = 0;
  for (size_t alignment = 0; alignment <= 24; alignment += 4) printf("%d ", align(&block, alignment, 8));
  void *kept = block;
  printf("%d", align(&block, 64, -1)), printf(" %d\n", block == kept);
  SHOW(resize(block, -1));
  SHOW(resize(0, 0) != 0);
  SHOW(malloc_usable_size(0));
}

static long microseconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void clocks(void) {
  struct timespec now, nap = {0, 50000000}, bad = {0, -1};
  struct rusage usage;
  clockid_t own;
  pthread_getcpuclockid(pthread_self(), &own);
  long wall = microseconds(CLOCK_MONOTONIC), work = microseconds(CLOCK_THREAD_CPUTIME_ID);
  thrd_sleep(&nap, 0), clock_nanosleep(CLOCK_MONOTONIC, 0, &nap, 0);
  SHOW(microseconds(CLOCK_MONOTONIC) - wall >= 100000);
  SHOW(microseconds(CLOCK_THREAD_CPUTIME_ID) - work < 50000 && microseconds(own) - work < 50000);
  SHOW(clock_gettime(99, &now));
  SHOW(timespec_get(&now, 99));
  SHOW(thrd_sleep(&bad, 0));
  SHOW(clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &nap, 0));
  SHOW(getrusage(RUSAGE_THREAD, &usage));
  SHOW(getrusage(5, &usage));
  char text[400];
  for (time_t moment = 0; moment < 2000000000; moment += 189216000 + 7 * 3600) {
    strftime(text, sizeof text, "%a %A %b %B %c %C %d %D %e %F %g %G %H %I %j %k %l %m %M %p %P %r %R %s %S %T %u %U "
             "%V %w %W %x %X %y %Y %z %Z %% %-d %_m %^a %05e %Ey %8B %Q", gmtime(&moment));
    printf("%s\n", text), printf("%s", ctime_r(&moment, text));
  }
  struct tm loose = {.tm_mday = 31, .tm_mon = 1, .tm_year = 100, .tm_wday = 1};
  printf("%s", asctime(&loose));
}

static void handler(int number) { printf("handled %d\n", number); }
static void informed(int number, siginfo_t *info, void *_) { printf("told of %d\n", info->si_signo); }
static void *listener(void *set) {
  int number;
  sigwait(set, &number);
  printf("waited for %d\n", number);
  return 0;
}

static void signals(void) {
  struct sigaction action = {.sa_sigaction = informed, .sa_flags = SA_SIGINFO | SA_RESETHAND};
  sigset_t set;
  pthread_t thread;
  SHOW(signal(SIGUSR1, handler));
  SHOW(signal(SIGKILL, handler));
  SHOW(raise(SIGUSR1) + raise(SIGCHLD));
  sigaction(SIGUSR2, &action, 0), kill(getpid(), SIGUSR2), sigaction(SIGUSR2, 0, &action);
  SHOW(action.sa_handler);
  sigemptyset(&set), sigaddset(&set, SIGUSR1), pthread_sigmask(SIG_BLOCK, &set, 0);
  SHOW(raise(SIGUSR1));
  SHOW(sigprocmask(SIG_UNBLOCK, &set, 0));
  pthread_sigmask(SIG_BLOCK, &set, 0), pthread_create(&thread, 0, listener, &set);
  kill(getpid(), SIGUSR1), pthread_join(thread, 0);
}

static void surroundings(void) {
  struct utsname names;
  struct rlimit limit = {2, 1};
  uname(&names), printf("%s %s\n", names.sysname, names.machine);
  SHOW(setrlimit(RLIMIT_CORE, &limit));
  limit.rlim_cur = limit.rlim_max = 0;
  SHOW(setrlimit(RLIMIT_CORE, &limit) + getrlimit(RLIMIT_CORE, &limit) + limit.rlim_max);
  SHOW(getrlimit(99, &limit));
  SHOW(syscall(SYS_gettid) == getpid());
  SHOW(wait(0));
  SHOW(sysconf(-1));
  SHOW(setenv("A=B", "", 1));
  clearenv(), setenv("A", "1", 0), setenv("B", "2", 0), putenv("A");
  for (char **entry = environ; *entry; entry++) puts(*entry);
  printf("%d '%s'\n", setlocale(LC_ALL, "no such") == 0, localeconv()->negative_sign);
}

static int towards(const void *x, const void *y, void *sign) { return (*(int *)x - *(int *)y) * *(int *)sign; }

static void texts(void) {
  char buffer[64], *volatile text = "One two THREE";
  wchar_t wide[16];
  int numbers[] = {2, 3, 1}, sign = -1;
  unsigned short seed[] = {1, 2, 3};
  printf("%s|%s|%s|%s\n", strcasestr(text, "three"), strchrnul(text, 'x'), (char *)memrchr(text, ' ', 13),
         (char *)memmem(text, 13, "two", 3));
  for (int code = 0; code <= 40; code++) puts(strerror_r(code, buffer, sizeof buffer));
  SHOW(strtol(text, 0, 1));
  SHOW(ffsl(1L << 40) + imaxdiv(7, 2).rem);
  qsort_r(numbers, 3, sizeof *numbers, towards, &sign), printf("%d%d%d\n", numbers[0], numbers[1], numbers[2]);
  srand48(5), printf("%d", seed48(seed)[1]), printf(" %ld\n", lrand48());
  wcscat(wcscpy(wide, L"ab"), L"cd");
  SHOW(wcslen(wcschr(wide, 'b')) + (wcscmp(wide, L"abd") < 0));
  SHOW(swprintf(wide, 16, L"%d %s", 12, "x") + wide[3]);
  SHOW(swprintf(wide, 3, L"%d", 1234));
}

int main(void) { memory(), clocks(), signals(), texts(), surroundings(); }
