// The shared variables. Tentative definitions in several files are one
// variable, as large as the largest, and libomptarget takes it only once.

#include <algorithm>
#include <cxxabi.h>
#include <leo_shared.h>
#include <map>
#include <mutex>
#include <omp.h>
#include <set>

namespace {

struct Variable {
  size_t Size = 0;
  std::set<int> Devices;
};

std::mutex Lock;
auto &Variables = *new std::map<void *, Variable>;

void forget(void *Address) {
  std::lock_guard Guard(Lock);
  for (int Device : Variables[Address].Devices)
    omp_target_disassociate_ptr(Address, Device);
  Variables.erase(Address);
}

} // namespace

char leo_shared_calls;

void leo_add_shared(const volatile void *Host, leo_size Size,
                    void *(*Link)(int), void *Library) {
  void *Address = const_cast<void *>(Host);
  {
    std::lock_guard Guard(Lock);
    const auto [Entry, IsNew] = Variables.try_emplace(Address);
    Entry->second.Size = std::max(Entry->second.Size, Size);
    if (IsNew)
      __cxxabiv1::__cxa_atexit(forget, Address, Library);
  }
  leo_register(Address, 0, Link);
}

void leo_share(int Device, const volatile void *Host) {
  void *Address = const_cast<void *>(Host);
  std::lock_guard Guard(Lock);
  Variable &V = Variables[Address];
  if (V.Devices.insert(Device).second)
    omp_target_associate_ptr(Address, Address, V.Size, 0, Device);
}
