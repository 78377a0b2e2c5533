#include "Fortran/Maps.h"
#include "Construct.h"
#include "Fortran/Descriptor.h"
#include <algorithm>
#include <cstring>
#include <omp.h>
#include <utility>

namespace leo::fortran {
namespace {

constexpr int64_t TargetParameter = 0x20, ReturnParameter = 0x40;

thread_local constinit bool IsShallow = false;
thread_local constinit std::vector<Range> *Lengths = nullptr;
thread_local constinit std::vector<std::pair<const void *, Range>> *Sections =
    nullptr;

/// The descriptor whose data item I is. Flang lists the descriptor, then its
/// address field, then the data, all as members of one parent.
Range descriptorOf(const abi::KernelArguments &A, unsigned I) {
  const int64_t Parent = A.Flags[I] & abi::MemberOf;
  if (I < 3 || !Parent || (A.Flags[I - 2] & abi::MemberOf) != Parent ||
      A.Sizes[I - 1] != sizeof(void *) ||
      (A.Pointers[I - 1] != A.Bases[I] && !(A.Flags[I] & ReturnParameter)))
    return {};
  Range Whole(A.Pointers[I - 2], A.Sizes[I - 2]);
  const auto Address = uintptr_t(A.Pointers[I - 1]);
  if (Whole.Begin != Address && Whole.Begin != Address + sizeof(void *))
    return {};
  Whole.Begin = Address;
  return Whole.size() >= sizeof(Descriptor) &&
                 static_cast<Descriptor *>(A.Pointers[I - 1])->Version ==
                     Descriptor::FlangVersion
             ? Whole
             : Range();
}

char *&addressIn(std::vector<char> &Bytes) {
  return reinterpret_cast<Descriptor *>(Bytes.data())->First;
}

} // namespace

void setLength(Range Host) {
  if (!Lengths)
    Lengths = new std::vector<Range>;
  Lengths->push_back(Host);
}

void expectSection(const void *Array, Range Section) {
  if (!Sections)
    Sections = new std::vector<std::pair<const void *, Range>>;
  Sections->emplace_back(Array, Section);
}

void expectShallowMaps() { IsShallow = true; }

void applyAnnouncements(abi::KernelArguments &A) {
  if (std::exchange(IsShallow, false) && A.Mappers)
    std::fill_n(A.Mappers, A.Count, nullptr);
  if (!Sections)
    return;
  std::vector<bool> IsPlaced(A.Count);
  for (const auto &[Array, Section] : *Sections) {
    void *First = reinterpret_cast<void *>(Section.Begin);
    for (unsigned I = 0; I < A.Count; ++I)
      if (!IsPlaced[I] && size_t(A.Sizes[I]) == Section.size() &&
          (A.Pointers[I] == Array || A.Pointers[I] == First)) {
        A.Pointers[I] = First;
        IsPlaced[I] = true;
        break;
      }
  }
  delete std::exchange(Sections, nullptr);
}

bool needsMending(const abi::KernelArguments &Args) {
  for (unsigned I = 0; I < Args.Count; ++I)
    if (descriptorOf(Args, I).size())
      return true;
  return Lengths;
}

void Maps::mend(Construct &C, void **Returned) {
  abi::KernelArguments &A = C.Args;
  const bool IsRegion = C.What == Construct::Region;
  if (const std::unique_ptr<std::vector<Range>> Given{
          std::exchange(Lengths, nullptr)})
    for (const Range R : *Given)
      for (unsigned I = 0; I < A.Count; ++I)
        if (uintptr_t(A.Pointers[I]) == R.Begin && A.Sizes[I])
          A.Sizes[I] = int64_t(R.size());

  for (unsigned I = 0; I < A.Count; ++I) {
    const Range Whole = descriptorOf(A, I);
    if (!Whole.size())
      continue;
    char *Address = static_cast<char *>(A.Pointers[I - 1]);
    const unsigned Parent = (uint64_t(A.Flags[I]) >> 48) - 1;
    const bool IsAlone = A.Pointers[Parent] == Address &&
                         size_t(A.Sizes[Parent]) <= Whole.size();
    const bool Lifts =
        IsAlone && (!IsRegion || omp_target_is_present(Address, C.Device));
    Array Found{Address, {Address, Address + Whole.size()}, I};
    // An array that is not allocated is skipped.
    if (!addressIn(Found.Bytes)) {
      A.Flags[I] &= ~abi::Present;
      A.Pointers[I] = nullptr;
      A.Sizes[I] = 0;
    }
    if (const auto &D = *reinterpret_cast<Descriptor *>(Address);
        A.Sizes[I] > 0 && D.hasGaps())
      Gapped.emplace_back(D, C, I);
    for (unsigned J = Parent; J < I; ++J) {
      if (J != Parent && !Whole.holds(A.Pointers[J]))
        continue;
      if (A.Flags[J] & ReturnParameter)
        Found.Results.push_back(&Returned[J]);
      A.Flags[J] &= ~abi::Present;
      if (Lifts)
        A.Flags[J] = IsRegion && J == Parent ? A.Flags[J] & TargetParameter
                                             : abi::Literal;
      else if (IsAlone) // `close` has a queued region take a copy at once.
        A.Flags[J] = (A.Flags[J] & ~abi::From) | abi::Close;
    }
    if (!Lifts)
      continue;
    if (A.Flags[I] & ReturnParameter)
      Found.Results.push_back(&Returned[I]);
    A.Flags[I] &=
        ~(abi::MemberOf | abi::PointerAndObject | ReturnParameter | abi::Close);
    A.Bases[I] = A.Pointers[I];
    Found.Data = {A.Pointers[I], size_t(std::max<int64_t>(A.Sizes[I], 0))};
    if (addressIn(Found.Bytes) || !Found.Results.empty())
      Arrays.push_back(std::move(Found));
    else
      A.Flags[I] = abi::Literal;
  }
  for (unsigned I = 0; I < A.Count && C.What == Construct::Enter; ++I)
    if (A.Flags[I] & ReturnParameter)
      Addresses.emplace_back(&A.Bases[I], &Returned[I]);
}

std::vector<char> Maps::Array::onDevice(int Device) const {
  std::vector<char> Copy = Bytes;
  char *&First = addressIn(Copy);
  char *Host = reinterpret_cast<char *>(Data.Begin);
  char *Found = static_cast<char *>(findDeviceAddress(Host, Device));
  First = Found ? Found + (First - Host) : nullptr;
  return Copy;
}

void Maps::attach(int Device) const {
  for (const auto &[Given, Expected] : Addresses)
    *Expected = *Given;
  for (const Array &A : Arrays) {
    std::vector<char> Value = A.onDevice(Device);
    if (A.Results.empty()) {
      if (void *Slot = findDeviceAddress(A.Address, Device))
        copyToDevice(Device, Slot, Value.data(), Value.size());
      continue;
    }
    // The host reads this descriptor for as long as its construct lasts.
    static thread_local std::map<char *, std::vector<char>> Shown;
    std::vector<char> &Kept = Shown[A.Address];
    Kept = addressIn(Value) ? Value : A.Bytes;
    for (void **Result : A.Results)
      *Result = Kept.data();
  }
}

void Maps::copyIn(int Device) {
  for (GappedArray &A : Gapped)
    A.copyIn(Device);
}

void Maps::copyOut(int Device) {
  for (GappedArray &A : Gapped)
    A.copyOut(Device);
}

void Maps::enter(abi::KernelArguments &Args, int Device) {
  for (GappedArray &A : Gapped)
    for (GappedArray &Other : Gapped)
      A.shareWith(Other);
  for (GappedArray &A : Gapped)
    A.enter(Device);
  std::erase_if(Arrays, [&](Array &A) {
    A.Flags = std::exchange(Args.Flags[A.Item], abi::Literal);
    // With no clause, a region sees what the device's descriptor holds.
    void *Held = nullptr;
    if (A.Flags & abi::Implicit)
      copyToHost(Device, &Held, deviceAddress(Device, A.Address), sizeof Held);
    if (!Held)
      Construct::change(Construct::Enter, Device, A.Data, A.Flags);
    return Held;
  });
  attach(Device);
}

void Maps::leave(int Device) {
  for (GappedArray &A : Gapped)
    A.leave(Device);
  for (const Array &A : Arrays) {
    Construct::change(Construct::Exit, Device, A.Data, A.Flags);
    if (void *None = nullptr;
        !findDeviceAddress(reinterpret_cast<void *>(A.Data.Begin), Device))
      copyToDevice(Device, deviceAddress(Device, A.Address), &None,
                   sizeof None);
  }
}

} // namespace leo::fortran
