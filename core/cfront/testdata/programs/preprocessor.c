#include <stdio.h>

#define TEXT(...) #__VA_ARGS__
#define EXPANDED(...) TEXT(__VA_ARGS__)
#define JOIN(a, b) a##b
#define self self + 1
#define call(f) f(f)
#define LOG(format, ...) printf(format "\n" __VA_OPT__(, ) __VA_ARGS__)
#define OLD_LOG(format, ...) printf(format "\n", ##__VA_ARGS__)
#define EMPTY
#define LONG 1 + \
  2

#if defined(LONG) && LONG * 2 == 5 && -1 > 0u && !defined UNKNOWN && __has_include(<stdio.h>)
#define BRANCH "taken"
#elif 1 / 0
#error not reached
#endif

int main(void) {
  puts(EXPANDED(self, call(call), JOIN(, x) JOIN(1, e3) EMPTY "q\n" '"'));
  LOG("%s %d", BRANCH, __LINE__);
  LOG("bare");
  OLD_LOG("%s", __func__);
#line 100 "other.c"
  OLD_LOG("%s:%d %zu", __FILE__, __LINE__, sizeof(L"a" "é"));
}
