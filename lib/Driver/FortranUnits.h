// Hands a project's Fortran files to their translator.

#ifndef LEO_DRIVER_FORTRANUNITS_H
#define LEO_DRIVER_FORTRANUNITS_H

#include "Driver/Database.h"
#include "Driver/Project.h"
#include "Translate/Translate.h"

namespace leo {

/// Adds to Result. Flags are ifort's or Flang's, and serve the files that
/// Commands lacks.
llvm::Error translateFortran(const Project &P, const Words &Flags,
                             const Database &Commands, const Options &Opts,
                             Translation &Result);

} // namespace leo

#endif
