// Planets go round a sun. The program is made of small helpers, which call each other and are all inlined.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define BODIES 16

typedef struct {
  double x, y;
} Vector;

typedef struct {
  Vector place, speed;
  double mass;
} Body;

static Vector vector(double x, double y) {
  Vector v = {x, y};
  return v;
}

static Vector add(Vector a, Vector b) { return vector(a.x + b.x, a.y + b.y); }

static Vector scale(Vector v, double by) { return vector(v.x * by, v.y * by); }

static Vector between(Vector from, Vector to) { return add(to, scale(from, -1)); }

static double dot(Vector a, Vector b) {
  double sum = a.x * b.x;
  sum += a.y * b.y;
  return sum;
}

static double length(Vector v) { return sqrt(dot(v, v)); }

static double cube(double x) { return x * x * x; }

static Vector pull(const Body *on, const Body *by) {
  Vector way = between(on->place, by->place);
  return scale(way, by->mass / cube(length(way)));
}

static Vector acceleration(const Body *bodies, int n) {
  Vector sum = vector(0, 0);
  for (int other = 0; other < BODIES; other++)
    if (other != n)
      sum = add(sum, pull(&bodies[n], &bodies[other]));
  return sum;
}

static void advance(Body *bodies, double time) {
  for (int n = 0; n < BODIES; n++)
    bodies[n].speed = add(bodies[n].speed, scale(acceleration(bodies, n), time));
  for (int n = 0; n < BODIES; n++)
    bodies[n].place = add(bodies[n].place, scale(bodies[n].speed, time));
}

static double kinetic(const Body *body) { return body->mass * dot(body->speed, body->speed) / 2; }

static double potential(const Body *a, const Body *b) {
  return -a->mass * b->mass / length(between(a->place, b->place));
}

static double energy(const Body *bodies) {
  double sum = 0;
  for (int n = 0; n < BODIES; n++) {
    sum += kinetic(&bodies[n]);
    for (int other = 0; other < n; other++)
      sum += potential(&bodies[n], &bodies[other]);
  }
  return sum;
}

static void place(Body *planet, int n) {
  Vector outwards = vector(cos(n), sin(n));
  planet->place = scale(outwards, n);
  planet->speed = scale(vector(-outwards.y, outwards.x), 1 / sqrt(n));
  planet->mass = 1e-6 * n;
}

static void start(Body *bodies) {
  bodies[0].place = vector(0, 0);
  bodies[0].speed = vector(0, 0);
  bodies[0].mass = 1;
  for (int n = 1; n < BODIES; n++)
    place(&bodies[n], n);
}

int main(int argc, char **argv) {
  int steps = argc > 1 ? atoi(argv[1]) : 1000;
  Body bodies[BODIES];
  start(bodies);
  double before = energy(bodies);
  for (int step = 0; step < steps; step++)
    advance(bodies, 0.01);
  printf("the energy has gone from %g to %g\n", before, energy(bodies));
  return 0;
}
