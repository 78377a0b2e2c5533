// Copies that a map clause cannot describe: strided, or into another variable.

#include "Sections.h"
#include "Devices.h"
#include "Issue.h"
#include "Status.h"
#include "Stop.h"
#include "Symbols.h"
#include "Trace/Directive.h"
#include <algorithm>
#include <cstring>

namespace leo {
namespace {

char *firstOf(const leo_section &S) {
  return static_cast<char *>(const_cast<void *>(S.first));
}

size_t bytesOf(const leo_section &S) {
  size_t Bytes = S.element;
  for (int D = 0; D < S.rank; ++D)
    Bytes *= S.count[D];
  return Bytes;
}

/// Steps through a section's bytes in order.
struct Cursor {
  const leo_section &S;
  char *Piece = firstOf(S);
  size_t Used = 0;
  long Index[LEO_MAX_RANK] = {};

  /// Whole pieces left in the innermost dimension.
  long run() const { return S.rank ? S.count[0] - Index[0] : 1; }
  long stride() const { return S.rank ? S.stride[0] : 0; }

  void skip(long Pieces) {
    Used = 0;
    for (int D = 0; D < S.rank; ++D, Pieces = 1) {
      Piece += Pieces * S.stride[D];
      if ((Index[D] += Pieces) < S.count[D])
        return;
      Piece -= std::exchange(Index[D], 0) * S.stride[D];
    }
  }
};

template <size_t Fixed>
void copyPieces(char *To, long ToStride, const char *From, long FromStride,
                long Count, size_t Size) {
  for (; Count--; To += ToStride, From += FromStride)
    std::memcpy(To, From, Fixed ? Fixed : Size);
}

/// Copies Bytes between two sections that this process can address.
void copyHere(const leo_section &To, const leo_section &From, size_t Bytes) {
  Cursor T{To}, F{From};
  while (Bytes) {
    const size_t TLeft = To.element - T.Used, FLeft = From.element - F.Used;
    const size_t Size = std::min({TLeft, FLeft, Bytes});
    // A side with small pieces steps by its stride, the other side within one.
    const bool TWhole = Size == To.element, FWhole = Size == From.element;
    const long Count =
        std::min({TWhole ? T.run() : long(TLeft / Size),
                  FWhole ? F.run() : long(FLeft / Size), long(Bytes / Size)});
    (Size == 4 ? copyPieces<4>
     : Size == 8
         ? copyPieces<8>
         : copyPieces<0>)(T.Piece + T.Used, TWhole ? T.stride() : long(Size),
                          F.Piece + F.Used, FWhole ? F.stride() : long(Size),
                          Count, Size);
    for (auto [C, Whole] : {std::pair{&T, TWhole}, {&F, FWhole}})
      if (Whole)
        C->skip(Count);
      else if ((C->Used += Count * Size) == C->S.element)
        C->skip(1);
    Bytes -= Count * Size;
  }
}

/// Copies between a device's section and the host, one piece at a time.
void copyAcross(int Device, bool In, const leo_section &Remote,
                const leo_section &Local, size_t Bytes) {
  std::vector<char> Packed(Local.rank ? Bytes : 0);
  char *Flat = Local.rank ? Packed.data() : firstOf(Local);
  if (In && Local.rank)
    copyHere(leo_bytes(Flat, Bytes), Local, Bytes);
  Cursor R{Remote};
  for (size_t Done = 0; Done < Bytes; Done += Remote.element, R.skip(1)) {
    const size_t Size = std::min(Remote.element, Bytes - Done);
    if (In)
      copyToDevice(Device, R.Piece, Flat + Done, Size);
    else
      copyToHost(Device, Flat + Done, R.Piece, Size);
  }
  if (!In && Local.rank)
    copyHere(Local, leo_bytes(Flat, Bytes), Bytes);
}

leo_section onDevice(int Device, leo_section S) {
  const Range Host = extentOf(S);
  char *Low = static_cast<char *>(
      deviceAddress(Device, reinterpret_cast<void *>(Host.Begin)));
  if (findDeviceAddress(reinterpret_cast<void *>(Host.End - 1), Device) !=
      Low + Host.size() - 1)
    stop("data transfer (base=%p, size=%zu) not subset of existing allocation",
         reinterpret_cast<void *>(Host.Begin), Host.size());
  S.first = Low + (uintptr_t(S.first) - Host.Begin);
  return S;
}

void copy(int Device, char *Queue, bool In, leo_section To, leo_section From) {
  const size_t Bytes = bytesOf(From);
  if (bytesOf(To) < Bytes)
    stop("size of the source %zu differs from size of the destination %zu",
         Bytes, bytesOf(To));
  checkDevice(Device);
  if (!Bytes)
    return;
  countBytes(In ? Bytes : 0, In ? 0 : Bytes);
  const trace::Directive Trace(
      {.What = In ? trace::Kind::CopyIn : trace::Kind::CopyOut,
       .Device = Device,
       .Queued = Queue != nullptr,
       .Bytes = Bytes});
  std::shared_ptr<char[]> Value;
  if (Queue && From.captured) {
    Value.reset(new char[Bytes]);
    copyHere(leo_bytes(Value.get(), Bytes), From, Bytes);
    From = leo_bytes(Value.get(), Bytes);
  }
  const leo_section &Mapped = In ? To : From;
  issue({Device, Queue, {{extentOf(Mapped), Use::Copy}}},
        [=, Held = std::move(Value)] {
          const trace::Running Traced(Trace);
          transfer(Device, In, To, From);
        });
}

} // namespace

Range extentOf(const leo_section &S) {
  Range R(S.first, S.element);
  for (int D = 0; D < S.rank; ++D)
    (S.stride[D] < 0 ? R.Begin : R.End) += (S.count[D] - 1) * S.stride[D];
  return R;
}

void transfer(int Device, bool In, const leo_section &To,
              const leo_section &From) {
  const leo_section Remote = onDevice(Device, In ? To : From);
  if (Remote.rank && deviceCodeIsForCpu())
    copyHere(In ? Remote : To, In ? From : Remote, bytesOf(From));
  else
    copyAcross(Device, In, Remote, In ? From : To, bytesOf(From));
}

} // namespace leo

void leo_check_length(long Length) {
  if (Length <= 0)
    leo::stop("data transfer of zero or negative size is not supported");
}

void leo_check_count(const char *Modifier, long Given, long Needed) {
  if (Given < Needed)
    leo::stop("number of %s elements is less than described by the source",
              Modifier);
}

leo_section leo_bytes(const volatile void *First, leo_size Size) {
  return {First, Size};
}

leo_section leo_repeat(leo_section S, long Count, long Stride) {
  Count = std::max(Count, 0L);
  if (S.rank == 0 && (Stride == long(S.element) || Count < 2)) {
    S.element *= Count;
    return S;
  }
  if (S.rank == LEO_MAX_RANK)
    leo::stop("a section has more than %d strided dimensions", LEO_MAX_RANK);
  S.count[S.rank] = Count;
  S.stride[S.rank++] = Stride;
  return S;
}

leo_section leo_captured(leo_section Source) {
  Source.captured = 1;
  return Source;
}

void leo_copy_in(int Device, char *Queue, leo_section To, leo_section From) {
  leo::copy(Device, Queue, true, To, From);
}

void leo_copy_out(int Device, char *Queue, leo_section To, leo_section From) {
  leo::copy(Device, Queue, false, To, From);
}
