// Makes up the marks of a class, and prints the usual statistics. It is all in main, as a first program often is.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STUDENTS 60
#define TESTS 12
#define GRADES 5

int main(int argc, char **argv) {
  unsigned seed = argc > 1 ? atoi(argv[1]) : 7;
  int marks[STUDENTS][TESTS];
  for (int s = 0; s < STUDENTS; s++) {
    for (int t = 0; t < TESTS; t++) {
      seed = seed * 1103515245 + 12345;
      marks[s][t] = 30 + (seed >> 16) % 71;
    }
  }

  // The worst test of each student does not count.
  double means[STUDENTS];
  for (int s = 0; s < STUDENTS; s++) {
    int sum = 0, worst = 100;
    for (int t = 0; t < TESTS; t++) {
      sum += marks[s][t];
      if (marks[s][t] < worst)
        worst = marks[s][t];
    }
    means[s] = (double)(sum - worst) / (TESTS - 1);
  }

  double total = 0;
  for (int s = 0; s < STUDENTS; s++)
    total += means[s];
  double mean = total / STUDENTS;
  double squares = 0;
  for (int s = 0; s < STUDENTS; s++)
    squares += (means[s] - mean) * (means[s] - mean);
  double deviation = sqrt(squares / STUDENTS);
  printf("mean %.2f, deviation %.2f\n", mean, deviation);

  int order[STUDENTS];
  for (int s = 0; s < STUDENTS; s++) {
    int place = s;
    while (place > 0 && means[order[place - 1]] < means[s]) {
      order[place] = order[place - 1];
      place--;
    }
    order[place] = s;
  }
  printf("median %.2f\n", means[order[STUDENTS / 2]]);

  int counts[GRADES];
  memset(counts, 0, sizeof counts);
  for (int s = 0; s < STUDENTS; s++) {
    double score = (means[s] - mean) / deviation;
    int grade;
    if (score > 1.2)
      grade = 0;
    else if (score > 0.4)
      grade = 1;
    else if (score > -0.4)
      grade = 2;
    else if (score > -1.2)
      grade = 3;
    else
      grade = 4;
    counts[grade]++;
  }
  for (int grade = 0; grade < GRADES; grade++) {
    printf("%c ", grade == GRADES - 1 ? 'F' : 'A' + grade);
    for (int n = 0; n < counts[grade]; n++)
      putchar('#');
    putchar('\n');
  }

  int hardest = 0, lowest = 100 * STUDENTS;
  for (int t = 0; t < TESTS; t++) {
    int sum = 0;
    for (int s = 0; s < STUDENTS; s++)
      sum += marks[s][t];
    if (sum < lowest) {
      lowest = sum;
      hardest = t;
    }
  }
  switch (hardest) {
  case 0:
    puts("the first test was the hardest");
    break;
  case TESTS - 1:
    puts("the last test was the hardest");
    break;
  default:
    printf("test %d was the hardest\n", hardest + 1);
  }
  return 0;
}
