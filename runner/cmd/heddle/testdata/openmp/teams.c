// teams, distribute, loop with bind, and their combined forms.
// env: KMP_TEAMS_THREAD_LIMIT=16
#include <omp.h>
#include <stdio.h>

enum { N = 12 };
int out[N];

static void report(const char *name, int extra) {
  printf("%s:", name);
  for (int i = 0; i < N; out[i++] = 0)
    printf(" %d", out[i]);
  printf("; %d\n", extra);
}

#define PRAGMA(text) _Pragma(#text)
#define SUM(value, ...) {                      \
    int sum = 0;                               \
    PRAGMA(omp __VA_ARGS__ reduction(+ : sum)) \
    for (int i = 0; i < N; i++)                \
      sum += i, out[i] += value;               \
    report(#__VA_ARGS__, sum);                 \
  }

static void orphaned(void) {
#pragma omp loop bind(parallel)
  for (int i = 0; i < N; i++)
    out[i]++;
}

static void loop_construct(void) {
  int i, sum = 0;
  SUM(1, parallel loop)
  SUM(1, teams loop num_teams(2))
#pragma omp parallel
  orphaned();
  report("bind(parallel)", 0);
#pragma omp parallel num_threads(3) reduction(+ : sum)
#pragma omp loop bind(thread)
  for (int k = 0; k < N; k++)
    sum++;
#pragma omp parallel
#pragma omp loop collapse(2) order(concurrent)
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 4; column++)
      out[4 * row + column] += row;
  report("bind(thread), collapse", sum);
#pragma omp teams num_teams(2)
#pragma omp loop bind(teams)
  for (i = 0; i < N; i++)
    out[i]++;
  report("bind(teams)", 0);
}

int main(void) {
  int teams = 0, base = 5, last = 0, scratch;
#pragma omp teams num_teams(3) thread_limit(1) reduction(+ : teams) firstprivate(base) private(scratch)
  {
    scratch = base++;
    out[omp_get_team_num()] = scratch + omp_get_num_teams();
    teams++;
  }
  report("teams", teams);
#pragma omp teams num_teams(2)
#pragma omp distribute dist_schedule(static, 2) lastprivate(last) firstprivate(base)
  for (int i = 0; i < N; i++)
    out[i] = omp_get_team_num(), last = base + i;
  report("distribute", last);
#pragma omp teams num_teams(2) thread_limit(2)
#pragma omp distribute
  for (int row = 0; row < 3; row++)
#pragma omp parallel for
    for (int column = 0; column < 4; column++)
      out[4 * row + column] = row + column;
  report("distribute, parallel for", 0);
#pragma omp teams num_teams(2) thread_limit(2)
#pragma omp distribute parallel for collapse(2) lastprivate(last)
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 4; column++)
      out[4 * row + column] = last = row * column;
  report("distribute parallel for", last);
  SUM(omp_get_team_num(), teams distribute num_teams(3) dist_schedule(static))
  SUM(i, teams distribute simd num_teams(2))
  SUM(omp_get_team_num(), teams distribute parallel for num_teams(2) thread_limit(2) dist_schedule(static, 4) schedule(dynamic))
  SUM(i, teams distribute parallel for simd num_teams(2) num_threads(2))
  loop_construct();
}
