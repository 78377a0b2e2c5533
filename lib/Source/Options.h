// What the user asked of a translation.

#ifndef LEO_SOURCE_OPTIONS_H
#define LEO_SOURCE_OPTIONS_H

#include <string>
#include <vector>

namespace leo {

enum class Language { C, Cxx };

/// The icc flags that change what a source file means.
struct IccMeaning {
  bool NoOffload = false;         ///< -qno-offload
  bool OptionalByDefault = false; ///< -qoffload=optional
  bool MarkEverything = false;    ///< -offload-attribute-target=mic
  bool Restrict = false;          ///< -restrict
  /// The -D, -U and -I flags of -offload-option, each as one joined word.
  std::vector<std::string> DeviceFlags;
};

struct Options {
  bool Strip = false;        ///< --strip
  bool Standalone = false;   ///< --standalone
  bool PortableArms = false; ///< --portable-arms
  std::string OffloadArch;   ///< --offload-arch
  /// Off, every directive keeps the general lowering that the folds shorten.
  bool Fold = true;
  /// The output goes straight to the compiler: translate only the
  /// configuration that the flags select, and keep line numbers with #line.
  bool ForBuild = false;
  /// Every file that could use a macro was given, so unused ones may go.
  bool WholeProject = false;
};

} // namespace leo

#endif
