// RUN: %{everywhere}
#define _GNU_SOURCE
#include <expect.h>
#include <string.h>
#include <unistd.h>

// The region ends only once it has seen the host thread asleep.
#pragma omp begin declare target
static int sees_asleep(int thread) {
  char path[64], line[256];
  snprintf(path, sizeof path, "/proc/self/task/%d/stat", thread);
  for (int tries = 0; tries < 20000; tries++, usleep(1000)) {
    FILE *file = fopen(path, "r");
    const int asleep = strstr(fgets(line, sizeof line, file), ") S ") != 0;
    fclose(file);
    if (asleep)
      return 1;
  }
  return 0;
}
#pragma omp end declare target

void check(void) {
  const int host = gettid();
  int asleep = 0, later = 0;
#pragma omp target map(from : asleep) nowait depend(out : asleep)
  asleep = sees_asleep(host);
#pragma omp task shared(asleep, later) depend(in : asleep)
  later = asleep;
#pragma omp target device(1) map(tofrom : asleep) nowait depend(inout : asleep)
  asleep += sees_asleep(host);
#pragma omp taskwait
  EXPECT(asleep * 10 + later, 21);
}
