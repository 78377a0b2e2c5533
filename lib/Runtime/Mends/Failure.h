// Reports a directive that fails, at its line.
//
// Upstream, libomptarget calls abort, which loses buffered output; the card's
// runtime exited with status 1. And for the sake of that one message it parses
// the location of every directive, which is a third of a small region's time.

#ifndef LEO_RUNTIME_MENDS_FAILURE_H
#define LEO_RUNTIME_MENDS_FAILURE_H

#include "Abi.h"

namespace leo {

/// Notes where this thread is, and returns the location to give libomptarget.
abi::Location *reportedAs(abi::Location *Where);

} // namespace leo

#endif
