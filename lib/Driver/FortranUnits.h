// Hands a project's Fortran files to their translator.

#ifndef LEO_DRIVER_FORTRANUNITS_H
#define LEO_DRIVER_FORTRANUNITS_H

#include "Driver/Project.h"
#include "Translate/Translate.h"

namespace leo {

/// Adds to Result. Flags are ifort's or Flang's.
llvm::Error translateFortran(const Project &P, Words Flags, const Options &Opts,
                             Translation &Result);

} // namespace leo

#endif
