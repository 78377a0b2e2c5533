// The translator's whole interface: sources in, translated texts out. It reads
// files but writes and prints nothing.

#ifndef LEO_TRANSLATE_TRANSLATE_H
#define LEO_TRANSLATE_TRANSLATE_H

#include "Report/Diagnostic.h"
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

/// One LEO construct and what became of it.
struct Site {
  enum Result { Translated, Warned, Failed };
  std::string Construct; ///< "offload", "offload_transfer", "target attribute"
  unsigned Line = 0;
  Result Outcome = Translated;
  std::string Before, After;
  /// For a region and a GPU: ready, one-team, cpu-only or unchecked.
  std::string Gpu = "";
  bool InTeams = false; ///< A loop of it is spread over teams.
};

struct TranslatedFile {
  std::string Path; ///< The real path.
  /// The absolute paths by which units reached it, with no link resolved.
  std::vector<std::string> Aliases;
  std::string Original, Text;
  std::vector<Site> Sites;
};

struct Translation {
  std::vector<TranslatedFile> Files; ///< Those that change or hold a site.
  std::vector<Diagnostic> Diagnostics;
};

/// A quick test of a file's own bytes: false only if nothing in them needs
/// translating. A file may still use a macro from a header for which it is
/// true.
bool mayNeedTranslation(llvm::StringRef Text, const IccMeaning &Icc);

Translation translate(const Request &R);

} // namespace leo

#endif
