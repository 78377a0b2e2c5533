// RUN: %{everywhere}
#include <expect.h>
#include <sys/resource.h>

static long page_faults(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_minflt;
}

static size_t offload(int *p, int n) {
  size_t address;
#pragma omp target map(to : p[0 : n]) map(from : address)
  address = (size_t)p;
  return address;
}

void check(void) {
  const int large = 10 << 20;
  int *p = ramp(large + 1, 0) + 1;
  for (int n = 1; n < large; n = n * 3 + 1)
    EXPECT(offload(p, n) % 64, 0);
  offload(p, large);
  const long before = page_faults();
  for (int round = 0; round < 5; round++)
    offload(p, large);
  EXPECT(page_faults() - before < 20, 1);
}
