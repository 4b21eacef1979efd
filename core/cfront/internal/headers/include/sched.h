#pragma once
#include <time.h>
#define SCHED_OTHER 0
#define SCHED_FIFO 1
#define SCHED_RR 2
struct sched_param { int sched_priority; };
typedef struct { unsigned long __bits[16]; } cpu_set_t;
int sched_yield(void);
int sched_get_priority_min(int);
int sched_get_priority_max(int);
int sched_getcpu(void);
int sched_getaffinity(pid_t, size_t, cpu_set_t *);
int sched_setaffinity(pid_t, size_t, const cpu_set_t *);
int __sched_cpucount(size_t, const cpu_set_t *);
#define CPU_SETSIZE 1024
#define CPU_ZERO(set) ((void)__builtin_memset(set, 0, sizeof(cpu_set_t)))
#define CPU_SET(cpu, set) ({ size_t __cpu = (cpu); (set)->__bits[__cpu / 64] |= 1UL << __cpu % 64; })
#define CPU_CLR(cpu, set) ({ size_t __cpu = (cpu); (set)->__bits[__cpu / 64] &= ~(1UL << __cpu % 64); })
#define CPU_ISSET(cpu, set) ({ size_t __cpu = (cpu); ((set)->__bits[__cpu / 64] >> __cpu % 64 & 1) != 0; })
#define CPU_COUNT(set) __sched_cpucount(sizeof(cpu_set_t), set)
