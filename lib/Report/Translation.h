// What a translation gives: new texts, and what became of each construct.

#ifndef LEO_REPORT_TRANSLATION_H
#define LEO_REPORT_TRANSLATION_H

#include "Report/Diagnostic.h"

namespace leo {

/// One LEO construct and what became of it.
struct Site {
  enum Result { Translated, Warned, Failed };
  std::string Construct; ///< "offload", "offload_transfer", "target attribute"
  unsigned Line = 0;
  Result Outcome = Translated;
  std::string Before, After;
  /// For a region and a GPU: ready, one-team, cpu-only or unchecked.
  std::string Gpu = "";
  /// Whether a parallel loop of it is spread over teams, if it has any.
  std::optional<bool> InTeams = std::nullopt;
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

} // namespace leo

#endif
