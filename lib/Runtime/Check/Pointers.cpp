// Finds host addresses in what a region is given. The CPU device follows them
// as if nothing were wrong, where a card or a GPU would crash.

#include "Check/Check.h"
#include "Check/Findings.h"
#include "Mends/Buffers.h"
#include <algorithm>
#include <cstring>
#include <mutex>
#include <set>
#include <sys/mman.h>
#include <unistd.h>

namespace leo::check {
namespace {

/// Of each item. Pointers lie in small objects, or all through an array.
constexpr size_t BytesSearched = 1024;

std::mutex Lock;
/// Addresses that came back from a region, such as those of its own malloc.
auto &DeviceMade = *new std::set<const void *>;

bool isInProcess(const void *Address) {
  const uintptr_t Page = uintptr_t(Address) & -uintptr_t(getpagesize());
  unsigned char Resident;
  // Anything lower is more likely a count.
  return Page >> 32 && !(Page >> 47) &&
         mincore(reinterpret_cast<void *>(Page), 1, &Resident) == 0;
}

bool isHostAddress(const void *Address) {
  if (!isInProcess(Address) || !cpuBufferAt(Address).empty())
    return false;
  std::lock_guard Guard(Lock);
  return !DeviceMade.contains(Address);
}

/// Calls Visit with the place and the value of each word of a mapped item.
template <class Function>
void forEachWord(const abi::KernelArguments &Maps, unsigned I, Function Visit) {
  const char *First = static_cast<char *>(Maps.Pointers[I]);
  const size_t Size = std::min(size_t(Maps.Sizes[I]), BytesSearched);
  for (size_t At = -uintptr_t(First) % sizeof First; At + sizeof First <= Size;
       At += sizeof First) {
    const void *Value;
    std::memcpy(static_cast<void *>(&Value), First + At, sizeof First);
    Visit(First + At, Value);
  }
}

/// Whether the device's copy of a pointer has a device address of its own.
bool isAttached(int Device, const abi::KernelArguments &Maps,
                const void *Pointer) {
  for (unsigned I = 0; I < Maps.Count; ++I)
    if (Maps.Flags[I] & (abi::Attach | abi::PointerAndObject) &&
        Maps.Bases[I] == Pointer)
      return true;
  const void *Value = nullptr;
  if (const void *Copy = findDeviceAddress(Pointer, Device))
    copyToHost(Device, static_cast<void *>(&Value), Copy, sizeof Value);
  return !cpuBufferAt(Value).empty();
}

} // namespace

PointerWatch::PointerWatch(int Device, const abi::KernelArguments &Given)
    : Maps(enabled() && trace::runningRecord() && !Unordered ? &Given
                                                             : nullptr) {
  for (unsigned I = 0; Maps && I < Maps->Count; ++I) {
    const int64_t Flags = Maps->Flags[I];
    const void *Item = Maps->Pointers[I];
    auto Report = [&](const char *Text) {
      report(trace::runningRecord()->Place, nameOf(*Maps, I) + Text);
    };
    // An attachment that libleo dropped is a literal that nothing receives.
    if (Flags & abi::Attach || Flags == abi::Literal)
      continue;
    if (Flags & abi::Literal || !Maps->Sizes[I]) {
      // A small scalar leaves the rest of its word unset.
      const bool IsWord = Maps->Sizes[I] == 0 || Maps->Sizes[I] == sizeof Item;
      bool Mapped = !(Flags & abi::Literal) && findDeviceAddress(Item, Device);
      for (unsigned J = 0; J < Maps->Count && !(Flags & abi::Literal); ++J)
        Mapped |= Maps->Sizes[J] &&
                  !(Maps->Flags[J] & (abi::Literal | abi::Attach)) &&
                  Range(Maps->Pointers[J], Maps->Sizes[J]).holds(Item);
      if (IsWord && !Mapped && isHostAddress(Item))
        Report(" reaches the region as a host address");
    } else if (Flags & abi::To && !(Flags & abi::NonContiguous)) {
      forEachWord(*Maps, I, [&](const void *Place, const void *Value) {
        Sent.push_back(Value);
        if (isHostAddress(Value) && !isAttached(Device, *Maps, Place))
          Report(" carries a host address into the region");
      });
    }
  }
}

PointerWatch::~PointerWatch() {
  for (unsigned I = 0; Maps && I < Maps->Count; ++I)
    if (Maps->Flags[I] & abi::From && !(Maps->Flags[I] & abi::NonContiguous))
      forEachWord(*Maps, I, [&](const void *, const void *Value) {
        if (!isInProcess(Value) || std::ranges::count(Sent, Value))
          return;
        std::lock_guard Guard(Lock);
        DeviceMade.insert(Value);
      });
}

} // namespace leo::check
