// Heat spreads through a plate until it settles; then some statistics are taken.
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#define SIZE 24
#define BINS 8

typedef struct {
  double cells[SIZE][SIZE];
} Plate;

static void start(Plate *plate) {
#pragma omp parallel for collapse(2)
  for (int i = 0; i < SIZE; i++)
    for (int j = 0; j < SIZE; j++)
      plate->cells[i][j] = i == 0 ? 100 : 0;
}

static double relax(const Plate *from, Plate *to) {
  double change = 0;
#pragma omp parallel for reduction(max : change) schedule(static)
  for (int i = 1; i < SIZE - 1; i++) {
    for (int j = 1; j < SIZE - 1; j++) {
      double across = from->cells[i][j - 1] + from->cells[i][j + 1];
      double along = from->cells[i - 1][j] + from->cells[i + 1][j];
      to->cells[i][j] = (across + along) / 4;
      change = fmax(change, fabs(to->cells[i][j] - from->cells[i][j]));
    }
  }
  return change;
}

static void histogram(const Plate *plate, int bins[BINS]) {
#pragma omp parallel for schedule(dynamic, 2)
  for (int i = 0; i < SIZE; i++) {
    for (int j = 0; j < SIZE; j++) {
      int bin = (int)(plate->cells[i][j] * BINS / 101);
#pragma omp atomic
      bins[bin]++;
    }
  }
}

static double total(const Plate *plate, int first, int end) {
  if (end - first == 1) {
    double sum = 0;
    for (int j = 0; j < SIZE; j++)
      sum += plate->cells[first][j];
    return sum;
  }
  int middle = (first + end) / 2;
  double upper, lower;
#pragma omp task shared(upper)
  upper = total(plate, first, middle);
#pragma omp task shared(lower)
  lower = total(plate, middle, end);
#pragma omp taskwait
  return upper + lower;
}

int main(int argc, char **argv) {
  double tolerance = argc > 1 ? atof(argv[1]) : 0.5;
  Plate *now = malloc(sizeof *now), *next = malloc(sizeof *next);
  if (!now || !next) {
    fprintf(stderr, "out of memory\n");
    return 1;
  }
  start(now);
  start(next);

  int steps = 0;
  double began = omp_get_wtime();
  while (relax(now, next) > tolerance) {
    Plate *spare = now;
    now = next;
    next = spare;
    steps++;
  }
  printf("settled after %d steps\n", steps);
  fprintf(stderr, "%f seconds\n", omp_get_wtime() - began);

  int bins[BINS] = {0};
  histogram(now, bins);
  for (int bin = 0; bin < BINS; bin++)
    printf("%d: %d\n", bin, bins[bin]);

  double heat = 0;
#pragma omp parallel
  {
#pragma omp single
    heat = total(now, 0, SIZE);
  }
  printf("the mean is %.3f\n", heat / (SIZE * SIZE));

  free(now);
  free(next);
  return 0;
}
