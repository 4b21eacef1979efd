#pragma omp parallel default(none) shared(a)
{
  int own = 0;
  a[own] = x; // error: 'x' must be named in a clause such as 'shared(x)' or 'private(x)'
  a[1] = x + perThread;
}

#pragma omp parallel for default(none) shared(a)
for (i = 0; i < n; i++) // error: 'n' must be named
  a[i] = 0;

#pragma omp parallel default(none)
#pragma omp for private(x) schedule(static, n) // error: 'n' must be named
for (i = 0; i < 9; i++)
  x = i;

#pragma omp target defaultmap(none : scalar)
a[0] = x; // error: 'x' must be named in a clause such as 'map(x)'

#pragma omp parallel private(x) shared(x) // error: cannot be in both a 'private' and a 'shared' clause
x++;

#pragma omp parallel private(a[0]) // error: only a whole variable
x++;

#pragma omp parallel private(xx) // error: 'xx'
x++;

#pragma omp parallel private(work) // error: 'work' is not a variable
x++;

#pragma omp parallel private(fixed) // error: it is const
x++;

#pragma omp parallel firstprivate(perThread) // error: it is threadprivate
x++;

#pragma omp parallel copyin(x) // error: it is not threadprivate
x++;

#pragma omp parallel for shared(i) // error: the loop counter 'i' is always private
for (i = 0; i < n; i++);

#pragma omp parallel
#pragma omp single copyprivate(x) // error: 'x' is shared here
x = 1;

#pragma omp parallel private(x)
#pragma omp for reduction(+ : x) // error: 'x' must be shared to be in this 'reduction' clause
LOOP;

#pragma omp for reduction(+ : x) // error: each thread that calls this function has its own
LOOP;

#pragma omp parallel reduction(x) // error: as in 'reduction(+: sum)'
x++;

#pragma omp parallel reduction(/ : x) // error: or the name of a declared reduction
x++;

#pragma omp parallel reduction(maxx : x) // error: did you mean 'max'?
x++;

#pragma omp parallel reduction(+ : p) // error: name a section such as 'p[0:n]'
x++;

#pragma omp parallel reduction(& : real) // error: there is no reduction '&' for 'double'
x++;

#pragma omp parallel reduction(+ : pair) // error: add one with '#pragma omp declare reduction'
x++;

#pragma omp parallel reduction(+ : pair.first) // error: only a variable, or an element or a section of an array
x++;

#pragma omp declare reduction(mix : int : omp_out += omp_in * x) // error: only 'omp_out' and 'omp_in' can be used here, not 'x'

#pragma omp simd reduction(task, + : x) // error: only for 'parallel' and worksharing constructs
LOOP;

#pragma omp parallel reduction(inscan, + : x) // error: only for 'for' and 'simd' loops
x++;

#pragma omp simd reduction(inscan, + : x) // error: needs one '#pragma omp scan' directly in its body
LOOP;

#pragma omp simd reduction(inscan, + : x)
LOOP {
  int term = a[k];
  x += term;
#pragma omp scan inclusive(x, n) // error: 'n' is in no 'inscan' reduction
  a[k] = x - term; // error: 'term' is declared before '#pragma omp scan'
}

#pragma omp scan exclusive(x) // error: must be in a loop with a clause such as
