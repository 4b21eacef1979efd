static int *leak(void) {
  int local = 1, *address = &local;
  return address;
}

int main(void) {
  int *first = leak();
  leak();
  return *first; // want use-after-free: read of 'local' after the end of its life
}
