#include "Symbols.h"
#include "Abi.h"
#include "Devices.h"
#include "Gpu/Recycling.h"
#include "Issue.h"
#include "Mends/Buffers.h"
#include "Stop.h"
#include <atomic>
#include <cstring>
#include <elf.h>
#include <leo.h>
#include <map>
#include <mutex>
#include <omp.h>
#include <span>

namespace leo {
namespace {

struct Symbol {
  void *Host;
  size_t Size; ///< Zero for a function.
  void *(*Locate)(int);
  abi::Binary *Owner;
};

struct Registry {
  std::recursive_mutex Lock;
  std::vector<abi::Binary *> Binaries;
  std::vector<Symbol> Symbols;
  std::atomic<size_t> Count{0}, Located[MaxDevices]{};
  std::map<void *, void *> OnDevice[MaxDevices], OnHost[MaxDevices];
} &Known = *new Registry;

std::atomic<bool> AnyImage{false}, HasThreadLocals{false}, AllForCpu{true};

void inspect(const abi::Image &Image) {
  Elf64_Ehdr Header;
  if (size_t(Image.End - Image.Begin) < sizeof Header)
    return;
  std::memcpy(&Header, Image.Begin, sizeof Header);
  if (std::memcmp(Header.e_ident, ELFMAG, SELFMAG) != 0 ||
      Header.e_machine != EM_X86_64) {
    AllForCpu = false;
    takeOverGpuBuffers();
    return;
  }
  takeOverCpuBuffers();
  for (unsigned I = 0; I < Header.e_phnum; ++I) {
    Elf64_Phdr Segment;
    std::memcpy(&Segment, Image.Begin + Header.e_phoff + I * sizeof Segment,
                sizeof Segment);
    if (Segment.p_type == PT_TLS)
      HasThreadLocals = true;
  }
}

void *translate(const std::map<void *, void *> &Table, void *Function) {
  std::lock_guard Guard(Known.Lock);
  const auto Found = Table.find(Function);
  if (Function && Found == Table.end())
    stop("cannot find function name for address %p", Function);
  return Function ? Found->second : nullptr;
}

} // namespace

void locateSymbols(int Device) {
  if (Known.Located[Device] == Known.Count)
    return;
  std::lock_guard Guard(Known.Lock);
  for (auto &Next = Known.Located[Device]; Next < Known.Count; ++Next) {
    const Symbol S = Known.Symbols[Next];
    if (!S.Locate)
      continue;
    void *Found = unordered([&] { return S.Locate(Device); });
    if (S.Size) {
      omp_target_associate_ptr(S.Host, Found, S.Size, 0, Device);
    } else {
      Known.OnDevice[Device][S.Host] = Found;
      Known.OnHost[Device][Found] = S.Host;
    }
  }
}

std::optional<Range> globalAt(const void *Address) {
  std::lock_guard Guard(Known.Lock);
  for (const abi::Binary *B : Known.Binaries)
    for (const abi::OffloadEntry &E : std::span(B->Begin, B->End))
      if (const Range R(E.Address, E.Size); E.Size && R.holds(Address))
        return R;
  for (const Symbol &S : Known.Symbols)
    if (const Range R(S.Host, S.Size); S.Size && S.Locate && R.holds(Address))
      return R;
  return std::nullopt;
}

std::vector<Range> allGlobals() {
  std::lock_guard Guard(Known.Lock);
  std::vector<Range> All;
  for (const abi::Binary *B : Known.Binaries)
    for (const abi::OffloadEntry &E : std::span(B->Begin, B->End))
      All.emplace_back(E.Address, E.Size);
  for (const Symbol &S : Known.Symbols)
    All.emplace_back(S.Host, S.Locate ? S.Size : 0);
  std::erase_if(All, [](Range R) { return !R.size(); });
  return All;
}

bool anyDeviceCode() { return AnyImage; }

bool deviceCodeIsForCpu() { return AllForCpu; }

bool deviceCodeHasThreadLocals() { return HasThreadLocals; }

} // namespace leo

using namespace leo;

extern "C" void __wrap___tgt_register_lib(abi::Binary *Binary) {
  for (const abi::Image &Image : std::span(Binary->Images, Binary->ImageCount))
    inspect(Image);
  abi::__tgt_register_lib(Binary);
  startDevicesIf("on_start");
  std::lock_guard Guard(Known.Lock);
  Known.Binaries.push_back(Binary);
  AnyImage = true;
}

extern "C" void __wrap___tgt_unregister_lib(abi::Binary *Binary) {
  drainQueues(std::chrono::milliseconds::max());
  std::lock_guard Guard(Known.Lock);
  std::erase(Known.Binaries, Binary);
  for (size_t I = 0; I < Known.Count; ++I) {
    Symbol &S = Known.Symbols[I];
    if (S.Owner != Binary || !std::exchange(S.Locate, nullptr) || !S.Size)
      continue;
    for (int Device = 0; Device < MaxDevices; ++Device)
      if (Known.Located[Device] > I)
        omp_target_disassociate_ptr(S.Host, Device);
  }
  abi::__tgt_unregister_lib(Binary);
}

// A library registers its image just before its constructors call this.
void leo_register(const volatile void *Host, leo_size Size,
                  void *(*Locate)(int)) {
  std::lock_guard Guard(Known.Lock);
  Known.Symbols.push_back(
      {const_cast<void *>(Host), Size, Locate,
       Known.Binaries.empty() ? nullptr : Known.Binaries.back()});
  ++Known.Count;
}

void leo_send_function(int Device, char *Queue, const void *Pointer) {
  checkDevice(Device);
  void *Function =
      translate(Known.OnDevice[Device], *static_cast<void *const *>(Pointer));
  issue({Device, Queue, {{{Pointer, sizeof Function}, Use::Copy}}}, [=] {
    copyToDevice(Device, deviceAddress(Device, Pointer), &Function,
                 sizeof Function);
  });
}

void leo_fetch_function(int Device, char *Queue, void *Pointer) {
  issue({Device, Queue, {{{Pointer, sizeof Pointer}, Use::Copy}}}, [=] {
    void *Function;
    copyToHost(Device, &Function, deviceAddress(Device, Pointer),
               sizeof Function);
    *static_cast<void **>(Pointer) = translate(Known.OnHost[Device], Function);
  });
}
