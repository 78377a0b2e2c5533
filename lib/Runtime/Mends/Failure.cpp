#include "Mends/Failure.h"
#include "Mends/Rebind.h"
#include "Stop.h"
#include <cstdlib>
#include <string>

namespace leo {
namespace {

thread_local constinit const abi::Location *Current = nullptr;

void fail() {
  const abi::SourceLine At = abi::split(Current);
  stop("the directive at %s:%u failed. A 'present' error above means that "
       "alloc_if(0) "
       "named data which the device does not hold, and an 'extension' error "
       "that a range overlaps a buffer without fitting in it",
       std::string(At.File).c_str(), At.Line);
}

[[gnu::constructor]] void install() {
  rebind("abort", reinterpret_cast<void *>(fail));
}

} // namespace

abi::Location *reportedAs(abi::Location *Where) {
  static abi::Location Brief{{}, ";libleo;;1;1;;"};
  static const bool IsTraced = std::getenv("LIBOMPTARGET_INFO");
  Current = Where;
  // libomptarget aborts on a file name with a semicolon.
  return IsTraced && abi::split(Where).File.find(';') == std::string_view::npos
             ? Where
             : &Brief;
}

} // namespace leo
