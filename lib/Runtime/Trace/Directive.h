// How the runtime tells the offload report, the summary and the trace what it
// is doing. With all three off, each call here is a test of one flag.
//
//   Directive -> Record <- OMPT's data operations (Ompt.cpp)
//                  |-> Report.cpp, Summary.cpp, Timeline.cpp

#ifndef LEO_RUNTIME_TRACE_DIRECTIVE_H
#define LEO_RUNTIME_TRACE_DIRECTIVE_H

#include "Abi.h"
#include <memory>

namespace leo::trace {

struct Record;

extern const bool Enabled;

enum class Kind {
  Region,
  Data,    ///< Its copies go through libomptarget.
  CopyIn,  ///< One copy that the runtime makes itself.
  CopyOut, ///< Likewise.
  Gemm,
  Wait,
  Incidental ///< No directive: LEO's report leaves it out.
};

struct Subject {
  Kind What;
  int Device = -1; ///< -1 is that of the thread's previous directive.
  /// Without one, the line is that of the thread's last leo_at.
  const abi::Location *Where = nullptr;
  const abi::KernelArguments *Maps = nullptr;
  bool Queued = false;
  const void *Tag = nullptr; ///< The one signalled or waited for.
  size_t Bytes = 0;          ///< Of a CopyIn or CopyOut.
};

/// Lasts from issue to completion, which is when its last copy is destroyed.
/// Work issued by a running directive counts as part of that one.
class Directive {
public:
  Directive() = default;
  explicit Directive(const Subject &S) {
    if (Enabled) [[unlikely]]
      open(S);
  }

private:
  friend class Running;
  void open(const Subject &S);

  std::shared_ptr<Record> Own;
};

/// While it lives, this thread is doing a directive's work.
class Running {
public:
  explicit Running(const Directive &D) : Own(D.Own.get()) {
    if (Own) [[unlikely]]
      begin();
  }
  ~Running() {
    if (Own) [[unlikely]]
      end();
  }
  Running(const Running &) = delete;

private:
  void begin();
  void end();

  Record *Own;
  double Start = 0, Accounted = 0;
};

} // namespace leo::trace

#endif
