#include "Gpu/Recycling.h"
#include "Mends/Rebind.h"
#include <cstdint>
#include <dlfcn.h>
#include <map>
#include <mutex>
#include <string_view>
#include <vector>

namespace leo {
namespace {

using Address = unsigned long long;
constexpr int Success = 0, OutOfMemory = 2;

struct {
  int (*Allocate)(Address *, size_t);
  int (*Free)(Address);
  int (*ReleaseContext)(int Device);
  int (*CurrentDevice)(int *);
  int (*TotalMemory)(size_t *, int Device);
} Driver;

struct Block {
  Address Begin;
  size_t Size;
};

/// One device's blocks.
struct Pool {
  static constexpr size_t MaxBlocks = 64, ShareOfMemory = 8;

  void shrinkTo(size_t Limit) {
    while (Bytes > Limit || Idle.size() > MaxBlocks) {
      Driver.Free(Idle.front().Begin);
      Bytes -= Idle.front().Size;
      Idle.erase(Idle.begin());
    }
  }

  std::map<Address, size_t> Live;
  std::vector<Block> Idle; ///< Newest last.
  size_t Bytes = 0, MaxBytes = 0;
};

std::mutex Lock;
auto &Pools = *new std::map<int, Pool>;

/// The plugin makes a device current before it allocates or frees.
Pool &currentPool() {
  int Device = 0;
  Driver.CurrentDevice(&Device);
  const auto [Entry, IsNew] = Pools.try_emplace(Device);
  if (size_t Total = 0; IsNew && Driver.TotalMemory(&Total, Device) == Success)
    Entry->second.MaxBytes = Total / Pool::ShareOfMemory;
  return Entry->second;
}

int allocate(Address *Result, size_t Size) {
  const std::lock_guard Guard(Lock);
  Pool &P = currentPool();
  for (auto B = P.Idle.rbegin(); B != P.Idle.rend(); ++B)
    if (B->Size >= Size && B->Size - Size <= Size / 4) {
      P.Live[ *Result = B->Begin] = B->Size;
      P.Bytes -= B->Size;
      P.Idle.erase(std::next(B).base());
      return Success;
    }
  int Status = Driver.Allocate(Result, Size);
  if (Status == OutOfMemory) {
    P.shrinkTo(0);
    Status = Driver.Allocate(Result, Size);
  }
  if (Status == Success)
    P.Live[*Result] = Size;
  return Status;
}

/// libomptarget frees a buffer only after the work that used it has ended.
int release(Address Begin) {
  const std::lock_guard Guard(Lock);
  Pool &P = currentPool();
  const auto Found = P.Live.extract(Begin);
  if (!Found || Found.mapped() > P.MaxBytes)
    return Driver.Free(Begin);
  P.Idle.push_back({Begin, Found.mapped()});
  P.Bytes += Found.mapped();
  P.shrinkTo(P.MaxBytes);
  return Success;
}

int releaseContext(int Device) {
  const std::lock_guard Guard(Lock);
  if (auto Found = Pools.extract(Device))
    Found.mapped().shrinkTo(0);
  return Driver.ReleaseContext(Device);
}

/// Stands in for llvm::sys::DynamicLibrary::getAddressOfSymbol, with which the
/// plugin finds the driver's functions. That class holds just dlopen's handle.
void *findSymbol(void *const *Library, const char *Name) {
  void *Found = dlsym(*Library, Name);
  auto Take = [&]<class F>(std::string_view Wanted, F *&Real, F *Own) {
    if (!Found || Wanted != Name)
      return;
    Real = reinterpret_cast<F *>(Found);
    Found = reinterpret_cast<void *>(Own);
    Driver.CurrentDevice = reinterpret_cast<decltype(Driver.CurrentDevice)>(
        dlsym(*Library, "cuCtxGetDevice"));
    Driver.TotalMemory = reinterpret_cast<decltype(Driver.TotalMemory)>(
        dlsym(*Library, "cuDeviceTotalMem_v2"));
  };
  Take("cuMemAlloc_v2", Driver.Allocate, allocate);
  Take("cuMemFree_v2", Driver.Free, release);
  Take("cuDevicePrimaryCtxRelease_v2", Driver.ReleaseContext, releaseContext);
  return Found;
}

} // namespace

void takeOverGpuBuffers() {
  static std::once_flag Once;
  std::call_once(Once, rebind,
                 "_ZN4llvm3sys14DynamicLibrary18getAddressOfSymbolEPKc",
                 reinterpret_cast<void *>(findSymbol));
}

} // namespace leo
