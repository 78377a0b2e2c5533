#include "AddressTable.h"
#include "Stop.h"
#include <algorithm>
#include <omp.h>

namespace leo {

const AddressTable::Entry *AddressTable::find(const void *Address) const {
  const uintptr_t Key = uintptr_t(Address);
  if (LastGap.Begin <= Key && Key < LastGap.End)
    return nullptr;
  const auto Next = Entries.upper_bound(Key);
  const Entry *Before =
      Next == Entries.begin() ? nullptr : &std::prev(Next)->second;
  if (Before && Before->Host.holds(Address))
    return Before;
  LastGap.Begin =
      Before ? std::max(Before->Host.End, Before->Host.Begin + 1) : 0;
  LastGap.End = Next == Entries.end() ? UINTPTR_MAX : Next->first;
  return nullptr;
}

void AddressTable::allocate(Range Host) {
  const Entry *Found = find(reinterpret_cast<void *>(Host.Begin));
  LastGap = {};
  if (Found && (Found->Host.size() || !Host.size()))
    ++Entries[Found->Host.Begin].Count;
  else
    Entries[Host.Begin] = {Host, 1};
}

void AddressTable::release(const void *Address, bool Completely) {
  const Entry *Found = find(Address);
  if (!Found)
    return;
  const uintptr_t Key = Found->Host.Begin;
  if (--Entries[Key].Count == 0 || Completely)
    Entries.erase(Key);
}

void *findDeviceAddress(const void *Host, int Device) {
  return Host ? omp_get_mapped_ptr(Host, Device) : nullptr;
}

void *deviceAddress(int Device, const volatile void *Host) {
  const void *Plain = const_cast<const void *>(Host);
  void *Found = findDeviceAddress(Plain, Device);
  if (!Found)
    stop("cannot find data associated with pointer variable %p", Plain);
  return Found;
}

void copyToDevice(int Device, void *To, const void *From, size_t Size) {
  if (Size &&
      omp_target_memcpy(To, From, Size, 0, 0, Device, omp_get_initial_device()))
    stop("cannot copy data to device %d", Device);
}

void copyToHost(int Device, void *To, const void *From, size_t Size) {
  if (Size &&
      omp_target_memcpy(To, From, Size, 0, 0, omp_get_initial_device(), Device))
    stop("cannot copy data from device %d", Device);
}

} // namespace leo
