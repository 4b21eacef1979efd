#pragma once
#define SYS_sched_yield 24
#define SYS_getpid 39
#define SYS_gettid 186
#define __NR_sched_yield 24
#define __NR_getpid 39
#define __NR_gettid 186
