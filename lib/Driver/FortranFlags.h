// ifort's own flags, and the command lines of Flang.

#ifndef LEO_DRIVER_FORTRANFLAGS_H
#define LEO_DRIVER_FORTRANFLAGS_H

#include "Driver/CommandLine.h"

namespace leo {

/// Removes from Args the flags that only a Fortran compiler has, ifort's or
/// Flang's, and returns them in Flang's spelling.
Words takeFortranFlags(Words &Args);

/// Like parseCommandLine, with those flags in CommandLine::ForFlang.
llvm::Expected<CommandLine> parseFortranCommandLine(Words Args,
                                                    llvm::StringRef Directory);

/// What Flang needs to compile translated Fortran, for both sides.
Words fortranFlags(const BuildTarget &Target);

/// Those of the command's flags that Flang has too, after ifort's defaults.
Words flangFlags(const CommandLine &Command);

} // namespace leo

#endif
