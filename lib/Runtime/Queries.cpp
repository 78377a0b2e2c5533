// The calls of offload.h that read or set a device's state.

#include "Devices.h"
#include "Issue.h"
#include "Mends/RegionThread.h"
#include "Symbols.h"
#include <leo.h>
#include <offload.h>

extern "C" int __wrap_leo_device(int);

using namespace leo;

namespace {

/// Each omp_*_target call is a small mandatory offload of the plain routine.
template <class Function, class... Arguments>
auto offload(TARGET_TYPE Type, int Number, Function Call, Arguments... Args) {
  int Result = 0;
  auto Run = [&] {
    if constexpr (std::is_void_v<decltype(Call(Args...))>)
      Call(Args...);
    else
      Result = Call(Args...);
  };
  if (Type == TARGET_HOST) {
    Run();
  } else {
    const int Device = __wrap_leo_device(Number);
    checkDevice(Device);
    runRegion(Device, Run);
  }
  return decltype(Call(Args...))(Result);
}

} // namespace

void omp_set_num_threads_target(TARGET_TYPE Type, int Number, int Threads) {
  offload(Type, Number, omp_set_num_threads, Threads);
}
int omp_get_max_threads_target(TARGET_TYPE Type, int Number) {
  return offload(Type, Number, omp_get_max_threads);
}
int omp_get_num_procs_target(TARGET_TYPE Type, int Number) {
  return offload(Type, Number, omp_get_num_procs);
}
void omp_set_dynamic_target(TARGET_TYPE Type, int Number, int On) {
  offload(Type, Number, omp_set_dynamic, On);
}
int omp_get_dynamic_target(TARGET_TYPE Type, int Number) {
  return offload(Type, Number, omp_get_dynamic);
}
void omp_set_nested_target(TARGET_TYPE Type, int Number, int On) {
  offload(Type, Number, omp_set_max_active_levels,
          On ? omp_get_supported_active_levels() : 1);
}
int omp_get_nested_target(TARGET_TYPE Type, int Number) {
  return offload(Type, Number, omp_get_max_active_levels) > 1;
}
void omp_set_schedule_target(TARGET_TYPE Type, int Number, omp_sched_t Kind,
                             int Chunk) {
  offload(Type, Number, omp_set_schedule, Kind, Chunk);
}
void omp_get_schedule_target(TARGET_TYPE Type, int Number, omp_sched_t *Kind,
                             int *Chunk) {
  offload(Type, Number, omp_get_schedule, Kind, Chunk);
}

#define LEO_LOCK_CALL(Result, Verb, Name)                                      \
  Result omp_##Verb##_##Name##_target(TARGET_TYPE Type, int Number,            \
                                      omp_##Name##_target_t *L) {              \
    return offload(Type, Number, omp_##Verb##_##Name, &L->lock);               \
  }
#define LEO_LOCK_CALLS(Name)                                                   \
  LEO_LOCK_CALL(void, init, Name)                                              \
  LEO_LOCK_CALL(void, destroy, Name)                                           \
  LEO_LOCK_CALL(void, set, Name)                                               \
  LEO_LOCK_CALL(void, unset, Name)                                             \
  LEO_LOCK_CALL(int, test, Name)
LEO_LOCK_CALLS(lock)
LEO_LOCK_CALLS(nest_lock)

int leo_is_mapped(int Device, const volatile void *Host) {
  const void *Plain = const_cast<const void *>(Host);
  if (!checkDevice(Device))
    return 0;
  const auto Found = findBuffer(Device, Plain);
  return Found && Found->Host.size();
}

int _Offload_find_associated_mic_memory(int Number, const void *Host,
                                        void **HostBase, uint64_t *Length,
                                        void **DeviceAddress,
                                        uint64_t *StartOffset, int *IsStatic) {
  const int Device = __wrap_leo_device(Number);
  checkDevice(Device);
  const std::optional<Range> Global = globalAt(Host);
  const auto Found =
      Global ? AddressTable::Entry{*Global, 1} : findBuffer(Device, Host);
  if (!Found)
    return 0;
  auto Set = [](auto *Result, auto Value) {
    if (Result)
      *Result = Value;
  };
  void *Base = reinterpret_cast<void *>(Found->Host.Begin);
  Set(HostBase, Base);
  Set(Length, Found->Host.size());
  Set(DeviceAddress, findDeviceAddress(Base, Device));
  Set(StartOffset, 0);
  Set(IsStatic, Global.has_value());
  return int(Found->Count);
}
