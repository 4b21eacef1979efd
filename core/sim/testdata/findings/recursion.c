static int down(int n) { return down(n + 1) + 1; } // want stack-overflow: 8192 KiB

int main(void) { return down(0); }
