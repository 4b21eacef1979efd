// Tables in which each entry comes from those before it.
#include <stdio.h>

long fibonacci[2000], prefix[2001], pascal[60][60];
double smooth[2000];

int main(void) {
  fibonacci[1] = 1;
  for (int i = 2; i < 2000; i++) fibonacci[i] = (fibonacci[i - 1] + fibonacci[i - 2]) % 1000000007;
  for (int i = 0; i < 2000; i++) prefix[i + 1] = prefix[i] + fibonacci[i];
  for (int i = 1; i < 2000; i++) smooth[i] = 0.9 * smooth[i - 1] + 0.1 * fibonacci[i];
  for (int n = 0; n < 60; n++) {
    pascal[n][0] = 1;
    for (int k = 1; k <= n; k++) pascal[n][k] = pascal[n - 1][k - 1] + pascal[n - 1][k];
  }
  printf("%ld %.0f %ld\n", prefix[2000], smooth[1999], pascal[59][30]);
}
