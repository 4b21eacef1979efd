#pragma once
#include <sys/types.h>
struct timezone { int tz_minuteswest, tz_dsttime; };
int gettimeofday(struct timeval *, void *);
#define timerclear(t) ((t)->tv_sec = (t)->tv_usec = 0)
#define timercmp(a, b, op) ((a)->tv_sec == (b)->tv_sec ? (a)->tv_usec op (b)->tv_usec : (a)->tv_sec op (b)->tv_sec)
#define timeradd(a, b, sum) __timer_set(sum, (a)->tv_sec + (b)->tv_sec, (a)->tv_usec + (b)->tv_usec)
#define timersub(a, b, difference) __timer_set(difference, (a)->tv_sec - (b)->tv_sec, (a)->tv_usec - (b)->tv_usec)
#define __timer_set(t, seconds, micros) do { \
    long __micros = (micros), __carry = (__micros >= 1000000) - (__micros < 0); \
    (t)->tv_sec = (seconds) + __carry; \
    (t)->tv_usec = __micros - __carry * 1000000; \
  } while (0)
