// One OpenMP device construct, as the compiler hands it to libomptarget.

#ifndef LEO_RUNTIME_CONSTRUCT_H
#define LEO_RUNTIME_CONSTRUCT_H

#include "Abi.h"
#include "Fortran/Maps.h"
#include "Issue.h"
#include "Trace/Directive.h"
#include <span>

namespace leo {

struct TargetTask;

class Construct {
public:
  enum Kind { Enter, Update, Exit, Region };

  Kind What;
  abi::Location *Where;
  int Device;
  abi::KernelArguments Args;
  void *Code = nullptr; ///< The region's host identity.
  int32_t Teams = 0, Threads = 0;

  Construct(Kind What, abi::Location *Where, int Device,
            const abi::KernelArguments &Args);

  /// Applies LEO's rules for empty and negative lengths, and counts the bytes.
  void prepare();

  std::vector<Access> accesses() const;

  /// Cuts all ties to the issuing function's frame: copies the argument arrays
  /// and the variables that go by value. Returns false if it cannot.
  bool detach();

  /// Gives a region its own copy of each `close` value that has no buffer, so
  /// that regions from other threads do not share it.
  void separateValues();

  /// Whether it may set a pointer that has a copy on the device.
  bool setsPointers() const;
  void dropAttachments();
  /// Clang asks to attach every pointer, and each request costs libomptarget as
  /// much as a map. This drops those of plain locals. Room must outlive run().
  void skipLocalAttachments(std::span<int64_t> Room);

  /// Splits an Enter: allocates now, and leaves the copies for run().
  void allocateNow();

  /// Enters it in the offload report. Task is the one that queues it, if any.
  void announce(const TargetTask *Task = nullptr);

  /// Returns libomptarget's result.
  int run();

  /// An Enter or Exit of one range.
  static void change(Kind What, int Device, Range Host, int64_t Flags = 0);

private:
  struct Value {
    char *Original;
    std::shared_ptr<char> Copy;
    size_t Size;
  };
  struct Storage {
    std::vector<void *> Bases, Pointers, Mappers;
    std::vector<int64_t> Sizes, Flags;
    std::vector<Value> Values;
  };

  Range rangeOf(unsigned I) const {
    return {Args.Pointers[I], size_t(Args.Sizes[I])};
  }
  bool isMap(unsigned I) const {
    return !(Args.Flags[I] & (abi::Literal | abi::Private | abi::Attach));
  }
  bool maps(const void *Address) const;
  bool hasMembers(unsigned I) const;
  bool isCaptured(unsigned I) const;
  void ownArrays();
  void capture(unsigned I);
  void deliverValues() const;
  std::vector<Range> enclosingRanges() const;

  std::shared_ptr<Storage> Own;
  fortran::Maps Described;
  size_t Alignment = 0;
  trace::Directive Trace;
};

} // namespace leo

#endif
