// Decides which files the translator must parse, and with which flags.

#ifndef LEO_DRIVER_UNITS_H
#define LEO_DRIVER_UNITS_H

#include "Driver/Database.h"
#include "Driver/Project.h"
#include "Translate/Translate.h"

namespace leo {

/// A unit for File, compiled by Command.
Unit makeUnit(llvm::StringRef File, FileKind Kind, const CommandLine &Command,
              const Options &Opts);

/// A unit for each file of the project that holds or includes legacy code. A
/// file that Commands lacks is parsed with Flags and the include folders that
/// it seems to need.
std::vector<Unit> findUnits(const Project &P, const CommandLine &Flags,
                            const Database &Commands, const Options &Opts);

} // namespace leo

#endif
