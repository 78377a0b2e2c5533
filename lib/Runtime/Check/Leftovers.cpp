// Remembers where each buffer and signal began, for those that never end.

#include "Check/Check.h"
#include "Check/Findings.h"
#include "Devices.h"
#include "Symbols.h"
#include <mutex>

namespace leo::check {
namespace {

using Key = std::pair<int, const void *>;
struct Origin {
  trace::Line Place;
  std::string Name;
};

std::mutex Lock;
auto &Buffers = *new std::map<Key, Origin>;
auto &Signals = *new std::map<const char *, trace::Line>;
size_t PruneAt = 1024;

void forgetFreedBuffers() {
  std::erase_if(Buffers, [](const auto &Item) {
    const auto [Device, Host] = Item.first;
    const auto Found = findBuffer(Device, Host);
    return !Found || Found->Host.Begin != uintptr_t(Host);
  });
}

} // namespace

void noteAllocation(int Device, const abi::KernelArguments &Maps) {
  if (!enabled())
    return;
  std::lock_guard Guard(Lock);
  if (Buffers.size() >= PruneAt) {
    forgetFreedBuffers();
    PruneAt += 2 * Buffers.size();
  }
  for (unsigned I = 0; I < Maps.Count; ++I)
    if (!(Maps.Flags[I] & abi::Attach) && !globalAt(Maps.Pointers[I]) &&
        !findBuffer(Device, Maps.Pointers[I]))
      Buffers[{Device, Maps.Pointers[I]}] = {trace::lastLine(),
                                             nameOf(Maps, I)};
}

void noteSignal(const char *Tag) {
  if (!enabled())
    return;
  std::lock_guard Guard(Lock);
  Signals[Tag] = trace::lastLine();
}

void noteWait(const char *Tag) {
  if (!enabled())
    return;
  std::lock_guard Guard(Lock);
  Signals.erase(Tag);
}

void reportLeftovers() {
  std::lock_guard Guard(Lock);
  forgetFreedBuffers();
  std::map<std::tuple<trace::Line, std::string, int>, size_t> Bytes;
  for (const auto &[Where, From] : Buffers)
    if (const auto Found = findBuffer(Where.first, Where.second))
      Bytes[{From.Place, From.Name, Where.first}] += Found->Host.size();
  for (const auto &[What, Total] : Bytes) {
    const auto &[Place, Name, Device] = What;
    report(Place, Name + " is never freed: " + std::to_string(Total) +
                      " bytes on device " +
                      std::to_string(logicalNumber(Device)));
  }
  for (const auto &[Tag, Place] : Signals)
    report(Place, "nothing waits for this signal");
}

} // namespace leo::check
