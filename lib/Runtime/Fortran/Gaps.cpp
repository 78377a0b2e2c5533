#include "Fortran/Gaps.h"
#include "Construct.h"
#include "Sections.h"
#include "Status.h"
#include <algorithm>
#include <omp.h>

namespace leo::fortran {

GappedArray::GappedArray(const Descriptor &D, Construct &C, unsigned Item)
    : Flags(C.Args.Flags[Item]) {
  abi::KernelArguments &Args = C.Args;
  const auto Size = ptrdiff_t(D.ElementSize);
  const ptrdiff_t Begin =
      (static_cast<char *>(Args.Pointers[Item]) - D.First) / Size;
  Elements = D.elements(Begin, Begin + Args.Sizes[Item] / Size);
  Span = Elements.empty() ? Range(D.First, 0) : extentOf(Elements[0]);
  for (const leo_section &S : Elements) {
    Span.Begin = std::min(Span.Begin, extentOf(S).Begin);
    Span.End = std::max(Span.End, extentOf(S).End);
  }

  void *Lowest = reinterpret_cast<void *>(Span.Begin);
  const auto Buffer = findBuffer(C.Device, Lowest);
  const bool IsPresent = Buffer || omp_target_is_present(Lowest, C.Device);
  const bool IsAlways = Flags & abi::Always;
  const bool Copies =
      C.What == Construct::Update ? IsPresent
      : C.What == Construct::Exit
          ? (IsAlways && IsPresent) || (Buffer && Buffer->Count == 1)
          : IsAlways || !IsPresent;
  In = Copies && C.What != Construct::Exit && Flags & abi::To;
  Out = Copies && Flags & abi::From;
  countBytes(In ? Args.Sizes[Item] : 0, Out ? Args.Sizes[Item] : 0);

  Args.Pointers[Item] = Lowest;
  Args.Sizes[Item] = int64_t(Span.size());
  Args.Flags[Item] &= ~(abi::To | abi::From);
  // The array that it is a section of may be mapped too, and must come first.
  for (unsigned I = 0; I < Args.Count; ++I)
    if (const Range Other(Args.Pointers[I], Args.Sizes[I]);
        Args.Flags[I] & abi::Always && Other.Begin <= Span.Begin &&
        Span.End <= Other.End)
      Span = Other;
}

void GappedArray::copyIn(int Device) {
  if (std::exchange(In, false))
    for (const leo_section &S : Elements)
      transfer(Device, true, S, S);
}

void GappedArray::copyOut(int Device) {
  if (std::exchange(Out, false))
    for (const leo_section &S : Elements)
      transfer(Device, false, S, S);
}

void GappedArray::shareWith(GappedArray &Other) {
  if (!Span.overlaps(Other.Span))
    return;
  Span.Begin = std::min(Span.Begin, Other.Span.Begin);
  Span.End = std::max(Span.End, Other.Span.End);
  Other.Span = Span;
}

void GappedArray::enter(int Device) {
  Construct::change(Construct::Enter, Device, Span,
                    Flags & (abi::Present | abi::Implicit));
  copyIn(Device);
}

void GappedArray::leave(int Device) {
  copyOut(Device);
  Construct::change(Construct::Exit, Device, Span, Flags & abi::Implicit);
}

} // namespace leo::fortran
