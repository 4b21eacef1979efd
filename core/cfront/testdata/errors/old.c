twice(n) { return 2 * n; }

void main() { twice(1); }
