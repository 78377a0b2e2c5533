// LEO's grammar.

#ifndef LEO_SYNTAX_PARSER_H
#define LEO_SYNTAX_PARSER_H

#include "Report/Diagnostic.h"
#include "Syntax/Directive.h"
#include "Syntax/Macros.h"
#include <variant>

namespace leo {

template <class T> using OrFinding = std::variant<T, Finding>;

/// In Fortran, keywords ignore case, and a subscript's Length is its upper
/// bound. A bound that is left out beside another has no text.
enum class Spelling { C, Fortran };

/// Tokens start at the word offload, offload_transfer or offload_wait.
OrFinding<Directive> parseDirective(TokenList Tokens, MacroExpander &Macros,
                                    Spelling Written = Spelling::C);

/// Tokens start at the word offload_attribute.
OrFinding<AttributeDirective> parseAttributeDirective(TokenList Tokens,
                                                      MacroExpander &Macros);

} // namespace leo

#endif
