#pragma omp atomic
x = n; // error: did you mean 'atomic write'?

#pragma omp atomic
n = x++; // error: did you mean 'atomic capture'?

#pragma omp atomic
if (x < n) { x = n; } // error: did you mean 'atomic compare'?

#pragma omp atomic
x = x + n + 1; // error: put parentheses around all that is combined with 'x'

#pragma omp atomic
work(); // error: for anything else use '#pragma omp critical'

#pragma omp atomic read
n = x + 1; // error: must have a form such as 'v = x;'

#pragma omp atomic capture
{ n = x; i++; } // error: must have a form such as 'v = x++;'

#pragma omp atomic compare
if (x < n) { x = i; } // error: must have a form such as 'if (x < e) { x = e; }'

#pragma omp atomic write
pair = pair; // error: works only on numbers and pointers

#pragma omp atomic
x += x * 2; // warning: this read of 'x' is not part of the atomic access

#pragma omp atomic capture
{ n = x; x = x + n; } // error: 'n' cannot be used in the atomic construct that captures into it

#pragma omp atomic capture
{ n = x; x = n + 1; } // error: 'n' cannot be used in the atomic construct that captures into it

#pragma omp atomic capture
i = a[i]++; // error: 'i' cannot be used in the atomic construct that captures into it

#pragma omp atomic read release // error: did you mean 'acquire'?
n = x;

#pragma omp atomic read write // error: 'write' cannot be used together with 'read'
n = x;

#pragma omp atomic fail(relaxed) // error: is only for 'atomic compare'
x++;

#pragma omp atomic
missing++; // error: 'missing'

// These are in order.
#pragma omp atomic
a[i] = (a[i]) - a[i + 1];
#pragma omp atomic
pair.first += pair.second;
#pragma omp atomic read
i = a[i];
