// A range of elements would evaluate its value once for each.
void f(__builtin_va_list list, int n) {
  int next[3] = {[0 ... 2] = __builtin_va_arg(list, int)};
  void *fresh[3] = {[0 ... 2] = __builtin_alloca(4)};
  int wrapped[3] = {[0 ... 2] = __builtin_sadd_overflow(n, 1, &n)};
  int harmless[3] = {[0 ... 2] = __builtin_popcount(n)};
}
