#include "Residence.h"
#include "Cublas.h"
#include "Mends/Buffers.h"
#include "Stop.h"
#include "Symbols.h"
#include <map>
#include <mutex>

namespace leo::gemm {
namespace {

std::span<const char> cpuMemoryAround(int Device, const void *Address) {
  if (auto Buffer = cpuBufferAt(Address); !Buffer.empty())
    return Buffer;
  for (Range Host : allGlobals()) {
    void *Copy =
        findDeviceAddress(reinterpret_cast<void *>(Host.Begin), Device);
    if (Copy && Range(Copy, Host.size()).holds(Address))
      return {static_cast<char *>(Copy), Host.size()};
  }
  return {};
}

} // namespace

bool isCudaDevice(int Device) {
  static std::mutex Lock;
  static auto &Answers = *new std::map<int, bool>;
  std::lock_guard Guard(Lock);
  auto [Answer, IsNew] = Answers.try_emplace(Device);
  if (IsNew && !(Answer->second = cuda::adopt(Device)) && !deviceCodeIsForCpu())
    stop("gemm has no back end for device %d: it is not the CPU device, %s",
         Device, cuda::whyNotAdopted());
  return Answer->second;
}

Residence::Residence(const Site &Where)
    : Device(Where.Device), Remote(Where.Remote),
      Gpu(Remote && isCudaDevice(Device)) {}

char *Residence::matrix(const void *Address) {
  auto *Bytes = static_cast<char *>(const_cast<void *>(Address));
  if (!Remote || isKnown(Bytes))
    return Bytes;
  if (void *Mapped = findDeviceAddress(Address, Device))
    return static_cast<char *>(Mapped);
  Known = Gpu ? cuda::memoryAround(Device, Address)
              : cpuMemoryAround(Device, Address);
  return isKnown(Bytes) ? Bytes : nullptr;
}

char *const *Residence::table(const void *Address, bool Mapped) {
  const void *OnDevice = Mapped ? matrix(Address) : nullptr;
  return static_cast<char *const *>(OnDevice ? OnDevice : Address);
}

char *const *Residence::entries(char *const *Table, int64_t Count,
                                std::vector<char *> &Copy) {
  // The host cannot read a table in a GPU's memory.
  if (!Remote || (Gpu && !cuda::memoryAround(Device, Table).empty()))
    return Table;
  int64_t I = 0;
  while (I < Count &&
         (isKnown(Table[I]) || (Table[I] && matrix(Table[I]) == Table[I])))
    ++I;
  if (I == Count)
    return Table;
  Copy.assign(Table, Table + Count);
  for (; I < Count; ++I)
    if (!(Copy[I] = matrix(Table[I])))
      return nullptr;
  return Copy.data();
}

Scalar Residence::scalar(Element Type, const void *Address) const {
  StoredScalar Fetched(Type, {});
  if (Gpu && !cuda::memoryAround(Device, Address).empty()) {
    cuda::fetch(Device, &Fetched, Address, sizeOf(Type));
    Address = &Fetched;
  }
  auto Read = [&](const auto *Parts) {
    return Scalar{Parts[0], isComplex(Type) ? Parts[1] : 0};
  };
  return isSingle(Type) ? Read(static_cast<const float *>(Address))
                        : Read(static_cast<const double *>(Address));
}

} // namespace leo::gemm
