// The procedures of the module leo that take an array's descriptor.

#include "Fortran/Descriptor.h"
#include "Fortran/Maps.h"
#include "Mends/Tasks.h"
#include "Stop.h"
#include <algorithm>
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
  if (!Count)
    return D.whole();
  if (!D.hasGaps() || integerIn(*Count) < 1) {
    const leo_section S = leo_bytes(D.First, D.First ? D.ElementSize : 0);
    return leo_repeat(S, integerIn(*Count), long(S.element));
  }
  const std::vector<leo_section> Parts = D.elements(0, integerIn(*Count));
  if (Parts.size() != 1)
    stop("the array at %p is not contiguous, and its length ends inside a "
         "column; give a section instead",
         static_cast<void *>(D.First));
  return Parts[0];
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
  const int64_t Elements =
      Count ? std::max<int64_t>(integerIn(*Count), 0) : Array->count();
  return Array->First ? Elements * int64_t(Array->ElementSize) : 0;
}

void leo_fortran_length(const Descriptor *First, const Descriptor *Count) {
  fortran::setLength(
      First ? Range(First->First, sectionOf(*First, Count).element) : Range());
}

void leo_fortran_section(const Descriptor *Array, const Descriptor *Section) {
  fortran::expectSection(
      Array->First,
      {Section->First, size_t(leo_fortran_bytes(Section, nullptr))});
}

void leo_fortran_shallow() { fortran::expectShallowMaps(); }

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
