#include <stdarg.h>

typedef struct { char c; short s; } Small;
typedef struct { float x, y, z; } Floats;
typedef struct { double d; int i; } Mixed;
typedef struct { long a, b; } Pair;
typedef struct { long a[3]; } Large;
typedef struct { long double x; } Extended;
typedef union { float f; int i; } Either;

// The last Pair no longer fits in registers, and the int after it does.
Large gather(Small s, Floats f, Mixed m, Either e, Large l, Extended x, Pair first, Pair second, signed char last);
Floats scale(Floats f, _Complex float by);
Mixed mix(long double x, __int128 n);
Extended sum(int count, ...);
double sum_list(int count, va_list args);
