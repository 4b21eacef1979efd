// The knapsack, coins, and the longest rising subsequence.
#include <stdio.h>
#include <stdlib.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))

int knapsack(int room, int n, const int weight[], const int value[]) {
  int best[n + 1][room + 1];
  for (int i = 0; i <= n; i++)
    for (int w = 0; w <= room; w++)
      if (i == 0 || w == 0) best[i][w] = 0;
      else if (weight[i - 1] <= w) best[i][w] = MAX(value[i - 1] + best[i - 1][w - weight[i - 1]], best[i - 1][w]);
      else best[i][w] = best[i - 1][w];
  return best[n][room];
}

long ways(int amount, const int *coins, int n) {
  long *count = calloc(amount + 1, sizeof *count);
  count[0] = 1;
  for (int c = 0; c < n; c++)
    for (int a = coins[c]; a <= amount; a++) count[a] += count[a - coins[c]];
  long result = count[amount];
  free(count);
  return result;
}

int rising(const int *a, int n) {
  int length[n], best = 0;
  for (int i = 0; i < n; i++) {
    length[i] = 1;
    for (int j = 0; j < i; j++)
      if (a[j] < a[i] && length[j] + 1 > length[i]) length[i] = length[j] + 1;
    best = MAX(best, length[i]);
  }
  return best;
}

int main(void) {
  int weight[100], value[100], coins[] = {1, 2, 5, 10, 20, 50};
  for (int i = 0; i < 100; i++) {
    weight[i] = 1 + i * 7 % 23;
    value[i] = i * 13 % 41;
  }
  printf("%d %ld %d\n", knapsack(200, 50, weight, value), ways(1000, coins, 6), rising(value, 100));
}
