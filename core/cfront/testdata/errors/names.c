struct point { int x, y; };

int main(void) {
  int total = 0;
  struct point p = {1, 2, 3}, *q = &p;
  totl += p.z + q.x;
  int total;
  printf("%d\n", total);
  goto done;
}
