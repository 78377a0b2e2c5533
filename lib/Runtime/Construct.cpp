#include "Construct.h"
#include "Check/Check.h"
#include "Mends/Buffers.h"
#include "Mends/Failure.h"
#include "Mends/Tasks.h"
#include "Status.h"
#include "Stop.h"
#include <algorithm>
#include <atomic>
#include <cstring>
#include <leo.h>
#include <pthread.h>
#include <string_view>

namespace leo {
namespace {

thread_local constinit size_t RequestedAlignment = 0;
std::atomic<bool> AnyEmptyBuffer{false}, AnyBufferPastItsBase{false};
constexpr size_t PageSize = 4096;

Range ownStack() {
  static thread_local Range Stack;
  if (pthread_attr_t Attributes;
      !Stack.End && pthread_getattr_np(pthread_self(), &Attributes) == 0) {
    void *Lowest;
    size_t Size;
    pthread_attr_getstack(&Attributes, &Lowest, &Size);
    pthread_attr_destroy(&Attributes);
    Stack = {Lowest, Size};
  }
  // Only the frames above this one count.
  const uintptr_t Here = uintptr_t(__builtin_frame_address(0));
  return Stack.Begin <= Here && Here < Stack.End
             ? Range(__builtin_frame_address(0), Stack.End - Here)
             : Range();
}

void callData(Construct::Kind What, abi::Location *Where, int Device,
              const abi::KernelArguments &A) {
  abi::DataCall *const Calls[] = {abi::__tgt_target_data_begin_mapper,
                                  abi::__tgt_target_data_update_mapper,
                                  abi::__tgt_target_data_end_mapper};
  Calls[What](reportedAs(Where), Device, int32_t(A.Count), A.Bases, A.Pointers,
              A.Sizes, A.Flags, A.Names, A.Mappers);
}

} // namespace

Construct::Construct(Kind What, abi::Location *Where, int Device,
                     const abi::KernelArguments &Args)
    : What(What), Where(Where), Device(Device), Args(Args) {
  this->Args.NoWait = false;
}

void Construct::change(Kind What, int Device, Range Host, int64_t Flags) {
  void *First = reinterpret_cast<void *>(Host.Begin);
  int64_t Size = int64_t(Host.size());
  callData(What, nullptr, Device, {0, 1, &First, &First, &Size, &Flags});
}

void Construct::ownArrays() {
  if (Own)
    return;
  Own = std::make_shared<Storage>();
  auto Take = [&](auto *&Array, auto &Copy) {
    if (Array) {
      Copy.assign(Array, Array + Args.Count);
      Array = Copy.data();
    }
  };
  Take(Args.Bases, Own->Bases);
  Take(Args.Pointers, Own->Pointers);
  Take(Args.Mappers, Own->Mappers);
  Take(Args.Sizes, Own->Sizes);
  Take(Args.Flags, Own->Flags);
}

void Construct::prepare() {
  Alignment = std::exchange(RequestedAlignment, 0);
  if (fortran::needsMending(Args)) {
    void **Returned = Args.Bases;
    ownArrays();
    Described.mend(*this, Returned);
  }
  for (unsigned I = 0; I < Args.Count; ++I) {
    const int64_t Flags = Args.Flags[I];
    if (Flags & abi::Attach)
      continue;
    const bool Allocates = (What == Enter || What == Region) && isMap(I) &&
                           !(Flags & abi::Present);
    if (Args.Sizes[I] < 0) {
      if (Allocates)
        stop("memory allocation of zero or negative length is not supported");
      ownArrays();
      Args.Sizes[I] = 0;
    }
    const size_t Size = Args.Sizes[I];
    countBytes(Flags & (abi::To | abi::Literal) ? Size : 0,
               Flags & abi::From ? Size : 0);
    if (Size && Allocates) {
      // A buffer is as aligned as its host original, up to a page.
      const uintptr_t Address = uintptr_t(Args.Pointers[I]) | PageSize;
      Alignment = std::max(Alignment, Address & -Address);
      if (What == Enter && Args.Bases[I] < Args.Pointers[I])
        AnyBufferPastItsBase = true;
    }
    if (Size || !isMap(I))
      continue;
    // LEO allowed a buffer of no length; libomptarget makes no entry for one.
    if (What == Enter && Allocates)
      AnyEmptyBuffer = true;
    if (Flags & abi::Present && AnyEmptyBuffer &&
        findBuffer(Device, Args.Pointers[I])) {
      ownArrays();
      Args.Flags[I] &= ~abi::Present;
    }
    // For libomptarget an empty p finds a buffer that starts at p[1]. It did
    // not on the card, and one byte of p does not.
    if (const void *Item = Args.Pointers[I];
        Flags & abi::Present && AnyBufferPastItsBase &&
        !findBuffer(Device, Item) && !maps(Item) &&
        !omp_target_is_present(Item, Device)) {
      ownArrays();
      Args.Sizes[I] = 1;
      Args.Flags[I] &= ~(abi::To | abi::From);
    }
  }
}

bool Construct::isCaptured(unsigned I) const {
  return Own && std::ranges::any_of(Own->Values, [&](const Value &V) {
           return Range(V.Copy.get(), V.Size).holds(Args.Pointers[I]);
         });
}

std::vector<Access> Construct::accesses() const {
  std::vector<Access> All;
  All.reserve(Args.Count);
  for (unsigned I = 0; I < Args.Count; ++I) {
    const int64_t Flags = Args.Flags[I];
    if (!isMap(I) || isCaptured(I) || Flags & abi::NonContiguous ||
        (Flags & abi::MemberOf && !(Flags & abi::PointerAndObject)))
      continue;
    const bool Finds = Flags & abi::Present || !Args.Sizes[I];
    const Use Uses[] = {Use::Allocate, Use::Copy,
                        Flags & abi::Delete ? Use::Delete : Use::Release,
                        Finds ? Use::LookUp : Use::Transient};
    All.push_back({rangeOf(I), Uses[What]});
  }
  return All;
}

/// Moves argument I, with its members, to a copy made now. The copy has an
/// address of its own, so like a LEO value it meets no other buffer.
void Construct::capture(unsigned I) {
  const Range Whole = rangeOf(I);
  char *Original = static_cast<char *>(Args.Pointers[I]);
  const size_t Offset = Whole.Begin % 64;
  const std::shared_ptr<char> Block(
      static_cast<char *>(
          ::operator new(Offset + Whole.size(), std::align_val_t(64))),
      [](char *P) { ::operator delete(P, std::align_val_t(64)); });
  char *Copy = Block.get() + Offset;
  std::memcpy(Copy, Original, Whole.size());
  auto Move = [&](void *&P) { P = Copy + (static_cast<char *>(P) - Original); };
  for (unsigned J = 0; J < Args.Count; ++J) {
    if (J == I || uint64_t(Args.Flags[J]) >> 48 == I + 1) {
      Move(Args.Bases[J]);
      if (Whole.holds(Args.Pointers[J]))
        Move(Args.Pointers[J]);
    } else if (Args.Flags[J] & abi::Attach && Whole.holds(Args.Bases[J])) {
      Move(Args.Bases[J]);
    }
  }
  Own->Values.push_back({Original, {Block, Copy}, Whole.size()});
}

void Construct::deliverValues() const {
  for (const Value &V : Own->Values)
    for (unsigned I = 0; I < Args.Count; ++I) {
      char *First = static_cast<char *>(Args.Pointers[I]);
      if (Args.Flags[I] & abi::From && Range(V.Copy.get(), V.Size).holds(First))
        std::memcpy(V.Original + (First - V.Copy.get()), First, Args.Sizes[I]);
    }
}

bool Construct::detach() {
  for (unsigned I = 0; I < Args.Count; ++I)
    if (Args.Flags[I] & abi::NonContiguous)
      return false;
  ownArrays();
  for (unsigned I = 0; I < Args.Count && What == Region; ++I) {
    const uint64_t Parent = uint64_t(Args.Flags[I]) >> 48;
    const unsigned Whole = Parent ? Parent - 1 : I;
    if (Args.Flags[I] & (abi::Private | abi::Close) &&
        !(Args.Flags[I] & abi::Literal) && Args.Sizes[Whole] &&
        !isCaptured(Whole))
      capture(Whole);
  }
  // An attachment reads the pointer, which may be a local that is gone by then.
  for (unsigned I = 0; I < Args.Count; ++I) {
    if (!(Args.Flags[I] & abi::Attach))
      continue;
    if (!maps(Args.Bases[I]) && !omp_target_is_present(Args.Bases[I], Device)) {
      Args.Flags[I] = abi::Literal;
      Args.Sizes[I] = 0;
    }
  }
  return true;
}

void Construct::separateValues() {
  for (unsigned I = 0; I < Args.Count && What == Region; ++I)
    if (Args.Flags[I] & abi::Close && Args.Flags[I] & abi::Always &&
        !(Args.Flags[I] & (abi::MemberOf | abi::Present)) && Args.Sizes[I] &&
        !omp_target_is_present(Args.Pointers[I], Device)) {
      ownArrays();
      capture(I);
    }
}

bool Construct::setsPointers() const {
  for (unsigned I = 0; I < Args.Count; ++I)
    if (Args.Flags[I] & abi::Attach &&
        omp_target_is_present(Args.Bases[I], Device))
      return true;
  return false;
}

void Construct::skipLocalAttachments(std::span<int64_t> Room) {
  if (Own || Args.Count > Room.size())
    return;
  std::copy_n(Args.Flags, Args.Count, Room.begin());
  Args.Flags = Room.data();
  const Range Stack = ownStack();
  for (unsigned I = 0; I < Args.Count; ++I)
    if (Args.Flags[I] & abi::Attach && Stack.holds(Args.Bases[I]) &&
        !maps(Args.Bases[I]) && !findBuffer(Device, Args.Bases[I]))
      Args.Flags[I] = abi::Literal;
}

bool Construct::maps(const void *Address) const {
  for (unsigned I = 0; I < Args.Count; ++I)
    if (isMap(I) && Args.Sizes[I] && rangeOf(I).holds(Address))
      return true;
  return false;
}

bool Construct::hasMembers(unsigned I) const {
  return std::any_of(Args.Flags, Args.Flags + Args.Count, [&](int64_t Flags) {
    return uint64_t(Flags) >> 48 == I + 1;
  });
}

void Construct::dropAttachments() {
  for (unsigned I = 0; I < Args.Count; ++I)
    if (Args.Flags[I] & abi::Attach)
      Args.Flags[I] = abi::Literal;
}

void Construct::allocateNow() {
  std::vector<int64_t> Flags = Own->Flags;
  for (unsigned I = 0; I < Args.Count; ++I) {
    // Without `always`, the copy depends on the count, so it cannot be put off.
    const bool Later = Flags[I] & abi::To && Flags[I] & abi::Always && isMap(I);
    if (Later)
      Args.Flags[I] &= ~(abi::To | abi::Always);
    Flags[I] = Later ? abi::To : abi::Literal;
  }
  run();
  std::ranges::copy(Flags, Args.Flags);
  What = Update;
}

/// libomptarget maps a region's items in the order of their use, and fails on
/// an item that encloses one before it. These are the ranges to enter first.
std::vector<Range> Construct::enclosingRanges() const {
  std::vector<Range> Found;
  for (unsigned I = 1; I < Args.Count; ++I) {
    if (!isMap(I) || Args.Flags[I] & (abi::MemberOf | abi::Present))
      continue;
    Range Outer = rangeOf(I);
    bool Encloses = false;
    for (unsigned J = 0; J < I; ++J) {
      const Range Inner = rangeOf(J);
      if (!isMap(J) || !Outer.overlaps(Inner) ||
          (Inner.Begin <= Outer.Begin && Outer.End <= Inner.End))
        continue;
      // Some members of one object may be named through each of two references.
      if (hasMembers(I) && hasMembers(J)) {
        Outer.Begin = std::min(Outer.Begin, Inner.Begin);
        Outer.End = std::max(Outer.End, Inner.End);
      }
      Encloses |= Inner.size() < Outer.size();
    }
    if (Encloses)
      Found.push_back(Outer);
  }
  std::ranges::sort(Found, std::greater(), &Range::size);
  return Found;
}

void Construct::announce(const TargetTask *Task) {
  if (!trace::Enabled)
    return;
  trace::Subject S{What == Region ? trace::Kind::Region : trace::Kind::Data,
                   Device, Where, &Args, Task != nullptr};
  for (size_t I = 0; Task && I < Task->Dependences.size(); ++I)
    if (Task->Dependences[I].Address != Task->Marker)
      S.Tag = Task->Dependences[I].Address;
  Trace = trace::Directive(S);
  if (What == Enter)
    check::noteAllocation(Device, Args);
}

int Construct::run() {
  const trace::Running Traced(Trace);
  const AlignmentScope Scope(Alignment);
  if (What != Region) {
    if (What != Enter)
      Described.copyOut(Device);
    callData(What, Where, Device, Args);
    Described.copyIn(Device);
    if (What != Update)
      Described.attach(Device);
    return 0;
  }
  Described.enter(Args, Device);
  const check::PointerWatch Watch(Device, Args);
  const std::vector<Range> Enclosing = enclosingRanges();
  std::vector<Range> Entered;
  for (const Range R : Enclosing) {
    if (omp_target_is_present(reinterpret_cast<void *>(R.Begin), Device))
      continue;
    change(Enter, Device, Entered.emplace_back(R));
    // These copies and attachments were due when the range came and went.
    ownArrays();
    for (unsigned I = 0; I < Args.Count; ++I)
      if (Args.Flags[I] & abi::Attach ? R.holds(Args.Bases[I])
                                      : isMap(I) && R.overlaps(rangeOf(I)))
        Args.Flags[I] |= abi::Always;
  }
  // libomptarget changes the count to that of the kernel's parameters.
  abi::KernelArguments Passed = Args;
  const int Result = abi::__tgt_target_kernel(reportedAs(Where), Device, Teams,
                                              Threads, Code, &Passed);
  for (const Range R : Entered)
    change(Exit, Device, R);
  Described.leave(Device);
  if (Own)
    deliverValues();
  return Result;
}

} // namespace leo

void leo_align(leo_size Alignment) {
  if (Alignment & (Alignment - 1))
    leo::stop("the alignment %zu is not a power of two", Alignment);
  leo::RequestedAlignment = std::max(leo::RequestedAlignment, Alignment);
}
