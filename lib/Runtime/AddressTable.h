// The buffers that a device holds, as of the last directive issued.
//
// LEO changes its table when a directive is issued, libomptarget when the work
// runs, and it will not tell a buffer's extent or count. So this mirrors it.

#ifndef LEO_RUNTIME_ADDRESSTABLE_H
#define LEO_RUNTIME_ADDRESSTABLE_H

#include <cstddef>
#include <cstdint>
#include <map>

namespace leo {

/// Host bytes. An empty range stands for the byte at its address.
struct Range {
  uintptr_t Begin = 0, End = 0;

  Range() = default;
  Range(const volatile void *First, size_t Size)
      : Begin(uintptr_t(First)), End(Begin + Size) {}

  size_t size() const { return End - Begin; }
  bool overlaps(Range R) const {
    return Begin == R.Begin || (Begin < R.End && R.Begin < End);
  }
  bool holds(const volatile void *Address) const {
    return overlaps({Address, 0});
  }
};

class AddressTable {
public:
  struct Entry {
    Range Host;
    size_t Count;
  };

  const Entry *find(const void *Address) const;
  void allocate(Range Host);
  void release(const void *Address, bool Completely);

private:
  std::map<uintptr_t, Entry> Entries;
  /// Holds no buffer. Every region asks about its pointers on the stack.
  mutable Range LastGap;
};

/// The device address of a host one, or null.
void *findDeviceAddress(const void *Host, int Device);

/// The device address of a host one. Stops the program if there is none.
void *deviceAddress(int Device, const volatile void *Host);

void copyToDevice(int Device, void *To, const void *From, size_t Size);
void copyToHost(int Device, void *To, const void *From, size_t Size);

} // namespace leo

#endif
