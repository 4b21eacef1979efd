#pragma omp for
while (x) x--; // error: must be followed by a 'for' loop

#pragma omp for
for (; i < n; i++); // error: must start by setting one counter

#pragma omp for
for (int k = 0, m = 0; k < n; k++); // error: must start by setting one counter

#pragma omp for
for (real = 0; real < 1; real += 0.1); // error: must be an integer or a pointer, but 'real' is 'double'

#pragma omp for
for (i = 0;; i++); // error: must compare 'i' with a bound

#pragma omp for
for (i = 0; i < n && !x; i++); // error: must compare 'i' with a bound

#pragma omp for
for (i = 0; i * i < n; i++); // error: must compare 'i' with a bound

#pragma omp for
for (i = 1; i < n; i *= 2); // error: must add an integer to 'i' or subtract one

#pragma omp for
for (i = 0; i < n; i++, x++); // error: must add an integer to 'i' or subtract one

#pragma omp for
for (i = 0; i < n;); // error: must add an integer to 'i' or subtract one

#pragma omp for
for (i = 1; i < n; i += i); // error: cannot depend on its counter 'i'

#pragma omp for
for (i = 0; i < n; i--); // error: needs 'i' to increase, but this decreases it

#pragma omp for
for (i = 0; i < n; i += 0); // error: cannot be zero

#pragma omp for
for (i = 0; i != n; i += x); // error: must have a constant step

#pragma omp for
for (i = 0; i < real; i++); // warning: rounded towards zero

#pragma omp for
for (i = 0; i < n; i++)
  if (a[i])
    break; // error: 'break' cannot leave an OpenMP loop

#pragma omp for
for (i = 0; i < n; i++)
  i += a[i]; // warning: changing 'i' has no effect on which iterations run

#pragma omp for collapse(2)
for (i = 0; i < n; i++)
  a[i] = 0; // error: applies to 2 loops, each directly within the last, but there are only 1

#pragma omp for collapse(2)
for (i = 0; i < n; i++) {
  int length = a[i];
  for (int k = 0; k < length; k++); // error: 'length' is set between the loops
}

#pragma omp for collapse(2)
for (i = 0; i < n; i++)
  for (int k = 0; k < n; k += i); // error: cannot depend on the counter of an outer one

#pragma omp tile sizes(2, 2)
for (i = 0; i < n; i++)
  for (int k = 0; k < i; k++); // error: depend on an outer counter

#pragma omp unroll full
for (i = 0; i < n; i++); // error: must have constant bounds

#pragma omp for // error: needs more loops than there are after this transformation
#pragma omp unroll full
for (i = 0; i < 4; i++);

#pragma omp for ordered(2)
for (i = 0; i < n; i++)
  for (int k = 0; k < n; k++) {
#pragma omp ordered depend(sink : i - 1) // error: must name the counter of each of the 2 ordered loops
#pragma omp ordered depend(sink : i, x - 1) // error: expected the loop counter 'k' here
#pragma omp ordered depend(sink : i - x, k) // error: the offset in a sink
  }
