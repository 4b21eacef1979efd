// Checks brackets with a stack, and plays Josephus with a ring, both in globals.
#include <stdbool.h>
#include <stdio.h>

static char stack[256];
static int top = -1;
static int ring[512], front, back, count;

static bool isEmpty(void) { return top == -1; }
static void push(char c) { if (top < 255) stack[++top] = c; }
static char pop(void) { return isEmpty() ? 0 : stack[top--]; }
static void enqueue(int x) { ring[back] = x; back = (back + 1) % 512; count++; }
static int dequeue(void) { int x = ring[front]; front = (front + 1) % 512; count--; return x; }

static bool isBalanced(const char *s) {
  for (top = -1; *s; s++)
    switch (*s) {
    case '(': case '[': case '{': push(*s); break;
    case ')': if (pop() != '(') return false; break;
    case ']': if (pop() != '[') return false; break;
    case '}': if (pop() != '{') return false; break;
    }
  return isEmpty();
}

int main(void) {
  const char *texts[] = {"{[a(b)c](d{e}f)}[(g)]", "((x)[y]{z}", "[(1+2)*(3+4)]/{5}"};
  int good = 0;
  for (int i = 0; i < 600; i++) good += isBalanced(texts[i % 3]);
  for (int i = 1; i <= 500; i++) enqueue(i);
  while (count > 1) {
    for (int i = 0; i < 12; i++) enqueue(dequeue());
    dequeue();
  }
  printf("%d %d\n", good, dequeue());
}
