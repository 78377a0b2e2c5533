// Handles LEO's pragmas for Clang.
//
// Each directive becomes `if (0) { probes } else`, so that the parser resolves
// its items in their own scope and takes the next statement as its body.

#ifndef LEO_RECORD_PRAGMAS_H
#define LEO_RECORD_PRAGMAS_H

#include "Record/Recording.h"

namespace leo {

void installPragmaHandlers(Recording &R);

} // namespace leo

#endif
