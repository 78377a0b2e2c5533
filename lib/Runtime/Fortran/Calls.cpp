// The procedures of the module leo that take an array's descriptor.

#include "Fortran/Descriptor.h"
#include "Fortran/Maps.h"
#include "Mends/Tasks.h"
#include "Stop.h"
#include <cstdio>
#include <cstdlib>
#include <leo.h>

using namespace leo;
using fortran::Descriptor;

namespace {

int64_t integerIn(const Descriptor &D) {
  switch (D.ElementSize) {
  case 1:
    return *reinterpret_cast<int8_t *>(D.First);
  case 2:
    return *reinterpret_cast<int16_t *>(D.First);
  case 4:
    return *reinterpret_cast<int32_t *>(D.First);
  default:
    return *reinterpret_cast<int64_t *>(D.First);
  }
}

/// With a Count, that many elements from the first.
leo_section sectionOf(const Descriptor &D, const Descriptor *Count = nullptr) {
  leo_section S = leo_bytes(D.First, D.First ? D.ElementSize : 0);
  if (Count)
    return leo_repeat(S, integerIn(*Count), long(S.element));
  for (const Descriptor::Dimension &Each : D.dimensions())
    S = leo_repeat(S, Each.Extent, Each.Stride);
  return S;
}

char *queueOf(int Number) {
  char *const Queues[] = {nullptr, &leo_regions, &leo_copies};
  return Queues[Number];
}

} // namespace

extern "C" {

void leo_fortran_queue(int Queue) { queueNextConstruct(queueOf(Queue)); }

void leo_fortran_signal(int Device, int Queue, const Descriptor *Tag) {
  leo_signal(Device, queueOf(Queue), leo_tag(integerIn(*Tag)));
}

void leo_fortran_wait(int Device, const Descriptor *Tag) {
  leo_wait(Device, leo_tag(integerIn(*Tag)));
}

int64_t leo_fortran_static_tag(const Descriptor *Tag) {
  const int64_t Value = integerIn(*Tag);
  return Value ? Value : int64_t(Tag->First);
}

void leo_fortran_align(const Descriptor *Bytes) {
  leo_align(integerIn(*Bytes));
}

int64_t leo_fortran_bytes(const Descriptor *Array, const Descriptor *Count) {
  const leo_section S = sectionOf(*Array, Count);
  int64_t Bytes = int64_t(S.element);
  for (int D = 0; D < S.rank; ++D)
    Bytes *= S.count[D];
  return Bytes;
}

void leo_fortran_length(const Descriptor *First, const Descriptor *Count) {
  fortran::setLength({First->First, sectionOf(*First, Count).element});
}

void leo_fortran_contiguous(const Descriptor *Array) {
  if (sectionOf(*Array).rank)
    stop("the array at %p is not contiguous; offload a copy of it, or declare "
         "the dummy argument CONTIGUOUS",
         static_cast<void *>(Array->First));
}

void leo_fortran_keep(int Device, const Descriptor *Variable,
                      leo_frame *Frame) {
  leo_keep(Frame, Device, Variable->First, sectionOf(*Variable).element);
}

void leo_fortran_copy_in(int Device, int Queue, const Descriptor *To,
                         const Descriptor *From, const Descriptor *Count,
                         const int *Now) {
  const leo_section Source = sectionOf(*From, Count);
  leo_copy_in(Device, queueOf(Queue), sectionOf(*To, Count),
              Now && *Now ? leo_captured(Source) : Source);
}

void leo_fortran_copy_out(int Device, int Queue, const Descriptor *To,
                          const Descriptor *From, const Descriptor *Count) {
  leo_copy_out(Device, queueOf(Queue), sectionOf(*To, Count),
               sectionOf(*From, Count));
}

[[noreturn]] void leo_fortran_abort(const Descriptor *Message) {
  if (Message)
    std::fprintf(stderr, "%.*s\n", int(Message->ElementSize), Message->First);
  std::abort();
}
}
