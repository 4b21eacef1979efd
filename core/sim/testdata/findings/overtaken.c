// The threads race only if one takes three turns in a row, between two of the other's.
#include <omp.h>

int shared;
unsigned turns;

unsigned take_turn(int who) {
  unsigned all;
#pragma omp critical
  all = turns = turns * 10 + who;
  return all;
}

int main(void) {
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) {
    take_turn(1);
    if (take_turn(1) == 12221) shared = 1;
  } else {
    for (int i = 0; i < 3; i++) take_turn(2);
    shared = 2; // want data-race: 'shared'
  }
}
