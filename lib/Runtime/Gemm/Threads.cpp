#include "Threads.h"
#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <omp.h>
#include <utility>

namespace leo::gemm {
namespace {

constexpr int Slots = 65;
std::atomic<int> Limits[Slots];
thread_local int LocalLimit;

std::atomic<int> &limitOf(int Device) { return Limits[(Device + 1) % Slots]; }

} // namespace

int threadLimit(int Device) {
  static const int FromEnvironment = [] {
    const char *Value = std::getenv("MKL_NUM_THREADS");
    return Value ? std::atoi(Value) : 0;
  }();
  if (omp_in_parallel())
    return 1;
  for (int Limit : {LocalLimit, limitOf(Device).load(), FromEnvironment})
    if (Limit > 0)
      return Limit;
  return omp_get_max_threads();
}

void setThreadLimit(int Device, int Threads) { limitOf(Device) = Threads; }

int setLocalThreadLimit(int Threads) {
  return std::exchange(LocalLimit, std::max(Threads, 0));
}

} // namespace leo::gemm
