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
  // Small regions in between must not push the large buffer out.
  for (int n = large / 14; n <= large; n *= 14) {
    offload(p, n);
    const long before = page_faults();
    for (int round = 0; round < 30; round++) {
      for (int small = 0; small < 100; small++)
        offload(p, 1);
      offload(p, n);
    }
    EXPECT(page_faults() - before < 20, 1);
  }
}
