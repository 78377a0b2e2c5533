// Translates Fortran. Like the rest of the translator, it prints nothing.
//
//   File       finds directives in every #if arm
//   Flatten    selects one configuration, as a text for Flang
//   Flang      parses that (Program.h)
//   Sightings  puts each directive in the terms of lib/Analysis, which plans it
//   Lowering   spells a plan, and Teams spreads its loop
//   Marks, OpenMP, Targets and OpenACC rewrite the other directives

#ifndef LEO_FORTRAN_FORTRAN_H
#define LEO_FORTRAN_FORTRAN_H

#include "Translate/Translate.h"
#include <map>

namespace leo::fortran {

struct Unit {
  std::string File; ///< Absolute.
  bool IsFixed = false;
  unsigned Columns = 72;
  std::vector<std::string> Folders; ///< Of includes and of compiled modules.
  std::map<std::string, std::string> Macros;
  IccMeaning Icc;
  bool IsInclude = false; ///< It is read only where another includes it.
};

struct Job {
  std::vector<Unit> Units;
  Options Opts;
  /// The project's files, which are searched for an include by its name.
  std::vector<std::string> Files;
  std::string SystemFolder; ///< Of the includes that come with Flang.
  std::string FlangLibrary; ///< The module that holds Flang.
  std::string Scratch;      ///< An empty folder.
};

/// With Options::ForBuild, a unit's text has its includes written into it.
Translation translate(const Job &J);

} // namespace leo::fortran

#endif
