// An interpreter with a switch, whose state is a struct.
#include <stdbool.h>
#include <stdio.h>

enum { PUSH, ADD, SUB, MUL, DUP, SWAP, POP, JNZ, LOAD, STORE, HALT };
typedef struct { int stack[64], memory[16]; int sp, pc; bool isRunning; } Machine;

static void push(Machine *m, int x) { m->stack[m->sp++] = x; }
static int pop(Machine *m) { return m->stack[--m->sp]; }

void run(Machine *m, const int *code) {
  m->isRunning = true;
  while (m->isRunning) {
    int a, b;
    switch (code[m->pc++]) {
    case PUSH: push(m, code[m->pc++]); break;
    case ADD: b = pop(m); a = pop(m); push(m, a + b); break;
    case SUB: b = pop(m); a = pop(m); push(m, a - b); break;
    case MUL: b = pop(m); a = pop(m); push(m, a * b); break;
    case DUP: a = pop(m); push(m, a); push(m, a); break;
    case SWAP: b = pop(m); a = pop(m); push(m, b); push(m, a); break;
    case POP: pop(m); break;
    case JNZ: a = code[m->pc++]; if (pop(m)) m->pc = a; break;
    case LOAD: push(m, m->memory[code[m->pc++]]); break;
    case STORE: a = code[m->pc++]; m->memory[a] = pop(m); break;
    case HALT: m->isRunning = false; break;
    }
  }
}

int main(void) {
  int code[] = {PUSH, 1000, DUP, DUP, MUL, LOAD, 0, ADD, STORE, 0, PUSH, 1, SUB, DUP, JNZ, 2, HALT};
  Machine m = {0};
  run(&m, code);
  printf("%d\n", m.memory[0]);
}
