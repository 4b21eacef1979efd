int before[10], a[10], after[1000];

int main(void) {
  for (int i = 0; i <= 10; i++) a[i * i] = i; // want out-of-bounds: write of 'a\[16\]' is out of bounds: 'a' has 10 elements \| 4.* \| 1: declared
}
