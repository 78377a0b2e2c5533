// Gathers the edits and findings of one file, and applies them once.

#ifndef LEO_EMIT_REWRITE_H
#define LEO_EMIT_REWRITE_H

#include "Source/Options.h"
#include "Source/SourceFile.h"
#include <map>
#include <set>

namespace leo {

/// The line that brings in libleo's header.
constexpr llvm::StringLiteral RuntimeInclude = "#include <leo.h>\n";

struct Rewrite {
  /// A construct, for the report. Its text runs from Begin to End.
  struct Construct {
    std::string Name;
    unsigned Begin, End;
    bool Failed = false;
    std::string Gpu = ""; ///< As in Site.
    std::optional<bool> InTeams = std::nullopt;
  };

  std::vector<Edit> Edits;
  /// Lines for the top of the file.
  std::set<std::string> Preamble;
  std::set<Finding> Findings;
  std::vector<Construct> Constructs;

  /// Leaves a construct as it is, under an #error.
  void refuse(const SourceFile &File, unsigned Offset, const Finding &Why);
};

using Rewrites = std::map<const SourceFile *, Rewrite>;

/// The #error line for a finding.
std::string errorLine(const Finding &Why);

/// Drops edits that repeat, and reports those that overlap.
EditedText apply(const SourceFile &File, Rewrite &R);

/// Adds the #line directives that keep the user's line numbers.
std::string withOriginalLines(const SourceFile &File, const EditedText &Result);

} // namespace leo

#endif
