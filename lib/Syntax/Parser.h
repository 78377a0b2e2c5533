// LEO's grammar.

#ifndef LEO_SYNTAX_PARSER_H
#define LEO_SYNTAX_PARSER_H

#include "Report/Diagnostic.h"
#include "Syntax/Directive.h"
#include "Syntax/Macros.h"
#include <variant>

namespace leo {

template <class T> using OrFinding = std::variant<T, Finding>;

/// Tokens start at the word offload, offload_transfer or offload_wait.
OrFinding<Directive> parseDirective(TokenList Tokens, MacroExpander &Macros);

/// Tokens start at the word offload_attribute.
OrFinding<AttributeDirective> parseAttributeDirective(TokenList Tokens,
                                                      MacroExpander &Macros);

} // namespace leo

#endif
