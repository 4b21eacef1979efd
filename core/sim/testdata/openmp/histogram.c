#include <stdio.h>

static unsigned char samples[1000];
static int bins[8];

int main(void) {
  for (unsigned i = 0, state = 1; i < sizeof samples; i++) samples[i] = (state = state * 1664525 + 1013904223) >> 24;
  double total = 0;
#pragma omp parallel for
  for (unsigned i = 0; i < sizeof samples; i++) {
#pragma omp atomic
    bins[samples[i] / 32]++;
#pragma omp atomic
    total += samples[i];
  }
  for (int bin = 0; bin < 8; bin++) printf("%3d..%-3d %4d\n", bin * 32, bin * 32 + 31, bins[bin]);
  printf("mean %.3f\n", total / sizeof samples);
}
