// Particles, with vectors that are passed and returned by value.
#include <math.h>
#include <stdio.h>

typedef struct { double x, y, z; } Vector;
typedef struct { Vector place, speed; double mass; } Particle;

static Vector add(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vector scale(Vector a, double k) { return (Vector){a.x * k, a.y * k, a.z * k}; }
static double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static Vector pull(Particle on, Particle by) {
  Vector d = add(by.place, scale(on.place, -1));
  double squared = dot(d, d) + 0.01;
  return scale(d, by.mass / (squared * sqrt(squared)));
}

int main(void) {
  Particle p[20];
  for (int i = 0; i < 20; i++) p[i] = (Particle){{i, i % 3, i % 7}, {0, 0, 0}, 1 + i % 2};
  for (int step = 0; step < 10; step++) {
    for (int i = 0; i < 20; i++)
      for (int j = 0; j < 20; j++)
        if (i != j) p[i].speed = add(p[i].speed, scale(pull(p[i], p[j]), 0.01));
    for (int i = 0; i < 20; i++) p[i].place = add(p[i].place, scale(p[i].speed, 0.01));
  }
  printf("%.6f\n", p[0].place.x);
}
