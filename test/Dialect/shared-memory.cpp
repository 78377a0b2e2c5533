// Shared data has one address everywhere, and offloaded calls run on a device. X26
// RUN: leo2omp %s | grep -v '^ *//' | FileCheck %s --check-prefix=TEXT
// RUN: leo-c++ %s -o %t && %t | FileCheck %s
// RUN: env OFFLOAD_DEVICES=none not %t 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: leo-c++ -qno-offload %s -o %t && %t | FileCheck %s --check-prefix=HOST

#include <cstdio>
#include <offload.h>
#include <vector>

// TEXT:      {{^}}int total = 1, *cursor;
// TEXT-NEXT: #pragma omp declare target link(total, cursor)
_Cilk_shared int total = 1, *cursor;

#pragma offload_attribute(push, _Cilk_shared)
static std::vector<int, __offload::shared_allocator<int> > squares(2);

int side() {
#ifdef __MIC__
  return _Offload_get_device_number();
#else
  return -1;
#endif
}
int *grow(int n) {
  while (int(squares.size()) < n)
    squares.push_back(squares.size() * squares.size());
  return &total;
}
#pragma offload_attribute(pop)

class _Cilk_shared Tally {
  static int made;

public:
  int count;
  Tally() : count(++made) {}
  void add(Tally _Cilk_shared *same) { count += ++made, same->count *= 10; }
  void addOnDevice() { _Cilk_offload add(this); }
};
int Tally::made = 0;

struct Pair {
  int a, b;
};
_Cilk_shared int accumulate(Pair by) {
#pragma omp parallel for reduction(+ : total)
  for (int i = 0; i < by.a; ++i)
    total += by.b;
  return total;
}

int main() {
  // CHECK: sides -1 0 2
  // NONE: sides -1 -1
  // HOST: sides -1 -1 -1
  std::printf("sides %d %d", side(), _Cilk_offload side());
  std::fflush(stdout);
  // NONE-NEXT: device is not available
  std::printf(" %d\n", _Cilk_offload_to(6) side());

  int n = 4;
  // TEXT: #pragma omp target device(leo_device(1)) map(from: leo_r)
  cursor = _Cilk_offload_to(1) grow(++n);
  // CHECK-NEXT: 5 16 1
  // HOST-NEXT: 5 16 1
  std::printf("%d %d %d\n", n, squares[4], cursor == &total);

  Tally *tally = new (_Offload_shared_aligned_malloc(sizeof(Tally), 512)) Tally;
  tally->addOnDevice();
  // CHECK-NEXT: 30 0
  std::printf("%d %d\n", tally->count, int(size_t(tally) % 512));
  _Offload_shared_aligned_free(tally);

  int last;
  Pair by = {0, 100};
  for (by.a = 1; by.a < 4; ++by.a)
    _Cilk_spawn _Cilk_offload_to(by.a) accumulate(by);
  // TEXT: map(always, from: last) firstprivate(leo_a0) nowait
  last = _Cilk_spawn _Cilk_offload accumulate(by);
  // TEXT: #pragma omp taskwait
  _Cilk_sync;
  // CHECK-NEXT: 1001 1001
  std::printf("%d %d\n", total, last);

  int *values = &squares[0];
  _Cilk_offload _Cilk_for (int i = 0; i < n; ++i)
    values[i] += side() + 1;
  // CHECK-NEXT: 1 17
  std::printf("%d %d\n", squares[0], squares[4]);
}
