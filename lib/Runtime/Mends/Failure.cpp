// Upstream, a directive that fails calls abort, which loses buffered output and
// dumps core. The card's runtime exited with status 1.

#include "Mends/Rebind.h"
#include "Stop.h"

namespace leo {
namespace {

void fail() {
  stop("a directive failed. A 'present' error above means that alloc_if(0) "
       "named data which the device does not hold, and an 'extension' error "
       "that a range overlaps a buffer without fitting in it");
}

[[gnu::constructor]] void install() {
  rebind("abort", reinterpret_cast<void *>(fail));
}

} // namespace
} // namespace leo
