#ifndef EXPECT_H
#define EXPECT_H

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(actual, wanted)                                                 \
  do {                                                                         \
    long got = (long)(actual);                                                 \
    if (got != (long)(wanted)) {                                               \
      fprintf(stderr, "line %d: %s is %ld, not %s\n", __LINE__, #actual, got,  \
              #wanted);                                                        \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

/* n integers: first, first + 1, and so on. */
static inline int *ramp(int n, int first) {
  int *p = (int *)malloc(n * sizeof *p);
  for (int i = 0; i < n; i++)
    p[i] = first + i;
  return p;
}

#endif
