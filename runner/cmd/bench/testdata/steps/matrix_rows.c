// Matrices as structs with pointers to rows.
#include <stdio.h>
#include <stdlib.h>

typedef struct { int rows, columns; double **at; } Matrix;

Matrix *make(int rows, int columns) {
  Matrix *m = malloc(sizeof *m);
  m->rows = rows;
  m->columns = columns;
  m->at = malloc(rows * sizeof(double *));
  for (int i = 0; i < rows; i++) {
    m->at[i] = malloc(columns * sizeof(double));
    for (int j = 0; j < columns; j++) m->at[i][j] = 0;
  }
  return m;
}

Matrix *multiply(const Matrix *a, const Matrix *b) {
  Matrix *c = make(a->rows, b->columns);
  for (int i = 0; i < a->rows; i++)
    for (int j = 0; j < b->columns; j++)
      for (int k = 0; k < a->columns; k++) c->at[i][j] += a->at[i][k] * b->at[k][j];
  return c;
}

Matrix *a, *product;

int main(void) {
  a = make(28, 28);
  for (int i = 0; i < a->rows; i++)
    for (int j = 0; j < a->columns; j++) a->at[i][j] = i * j % 5;
  product = multiply(a, a);
  printf("%.0f\n", product->at[3][4]);
}
