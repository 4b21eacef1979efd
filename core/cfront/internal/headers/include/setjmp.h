#pragma once
typedef struct { long __opaque[25]; } jmp_buf[1];
int _setjmp(jmp_buf) __attribute__((returns_twice));
#define setjmp(state) _setjmp(state)
_Noreturn void longjmp(jmp_buf, int);
