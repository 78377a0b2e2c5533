// RUN: %{everywhere}
#include <expect.h>
#include <pthread.h>

static void *add_one(void *total) {
  int *p = total;
#pragma omp target map(tofrom : p[0 : 1]) nowait
#pragma omp parallel
#pragma omp single
  ++*p;
#pragma omp taskwait
  return 0;
}

void check(void) {
  int total = 0;
  for (int round = 0; round < 5; round++) {
    pthread_t thread;
    pthread_create(&thread, 0, add_one, &total);
    pthread_join(thread, 0);
    add_one(&total);
  }
  EXPECT(total, 10);
}
