// Turns directives that _Pragma makes, directly or in a macro, into #pragma
// lines. Each use of a macro may need its own translation, so it is expanded.

#ifndef LEO_SYNTAX_PRAGMAOPERATORS_H
#define LEO_SYNTAX_PRAGMAOPERATORS_H

#include "Syntax/Macros.h"

namespace leo {

struct ExpandedCall {
  std::string Lines;
  std::vector<std::string> Macros; ///< Those that were expanded.
};

/// Expands only the macros of Call that lead to a pragma. Returns nothing if no
/// LEO directive comes of it.
std::optional<ExpandedCall> expandPragmaOperators(TokenList Call,
                                                  MacroExpander &Macros);

} // namespace leo

#endif
