// A factorial and a Fibonacci number, digit by digit.
#include <stdio.h>

typedef struct { int length; char digits[600]; } Big;

void scale(Big *b, int by) {
  int carry = 0;
  for (int i = 0; i < b->length; i++) {
    int product = b->digits[i] * by + carry;
    b->digits[i] = product % 10;
    carry = product / 10;
  }
  for (; carry; carry /= 10) b->digits[b->length++] = carry % 10;
}

Big add(Big a, Big b) {
  Big sum = {0};
  for (int carry = 0; sum.length < a.length || sum.length < b.length || carry; sum.length++) {
    carry += a.digits[sum.length] + b.digits[sum.length];
    sum.digits[sum.length] = carry % 10;
    carry /= 10;
  }
  return sum;
}

int main(void) {
  Big factorial = {1, {1}}, a = {1, {0}}, b = {1, {1}};
  for (int i = 2; i <= 120; i++) scale(&factorial, i);
  for (int i = 0; i < 300; i++) {
    Big next = add(a, b);
    a = b;
    b = next;
  }
  printf("%d %d\n", factorial.length, b.length);
}
