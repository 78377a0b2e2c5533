// What the tokens alone show of an expression in a clause.

#ifndef LEO_SYNTAX_EXPRESSIONS_H
#define LEO_SYNTAX_EXPRESSIONS_H

#include "Syntax/Directive.h"
#include "Syntax/Macros.h"

namespace leo {

/// How many of the tokens make up the expression that they start with.
size_t expressionLength(const TokenList &Tokens);

/// Fills in E from its fully expanded tokens. Fixed says that no macro in it
/// differs between builds.
void describe(Expr &E, const TokenList &Tokens, bool Fixed);

} // namespace leo

#endif
