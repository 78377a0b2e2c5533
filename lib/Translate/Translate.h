// The translator's whole interface: sources in, translated texts out. It reads
// files but writes and prints nothing.

#ifndef LEO_TRANSLATE_TRANSLATE_H
#define LEO_TRANSLATE_TRANSLATE_H

#include "Report/Translation.h"
#include "Source/Options.h"
#include "llvm/ADT/StringRef.h"
#include <functional>

namespace leo {

/// One file to parse, with the project headers that it includes.
struct Unit {
  std::string File;      ///< Absolute.
  std::string Directory; ///< What relative paths in Flags start from.
  Language Lang = Language::C;
  /// Clang's flags for parsing the host side: -I, -D, -std, the stand-in
  /// headers, -resource-dir. No input, output or offload target. The translator
  /// adds -fopenmp, and __MIC__ with its kin for the device side.
  std::vector<std::string> Flags;
  IccMeaning Icc;
  /// A header, parsed alone only if no other unit turns out to include it.
  bool IsHeader = false;
  /// No LEO is within its reach, so its own text is all that matters.
  bool IsDialectOnly = false;
};

struct Request {
  std::vector<Unit> Units;
  Options Opts;
  /// Whether a file, given by its real path, is the caller's to rewrite. Unset,
  /// all are but system headers.
  std::function<bool(llvm::StringRef)> Owns;
  unsigned Jobs = 1;
  /// Called, one call at a time, as units finish.
  std::function<void(size_t Done, size_t Total)> Progress;
};

/// A quick test of a file's own bytes: false only if nothing in them needs
/// translating. A file may still use a macro from a header for which it is
/// true.
bool mayNeedTranslation(llvm::StringRef Text, const IccMeaning &Icc);

Translation translate(const Request &R);

} // namespace leo

#endif
