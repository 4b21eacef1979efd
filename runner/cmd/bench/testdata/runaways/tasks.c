// Each task spawns two more.
static void spawn(void) {
#pragma omp task
  spawn();
#pragma omp task
  spawn();
}

int main(void) {
#pragma omp parallel
#pragma omp single
  spawn();
}
