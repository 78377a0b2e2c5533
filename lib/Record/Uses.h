// Finds how a region uses the variables declared outside it.

#ifndef LEO_RECORD_USES_H
#define LEO_RECORD_USES_H

#include "Record/Objects.h"

namespace leo {

/// Fills in the Uses of the sighting's body, or its Failure if control can
/// leave the region. Tokens are the region's.
void findUses(const Surroundings &Around, const clang::Stmt *Body,
              llvm::ArrayRef<Lexeme> Tokens, Sighting &S);

/// How a region divides round its gemm calls, if it has any.
std::optional<Lifting> findLifting(const Surroundings &Around,
                                   const clang::Stmt *Body, const Sighting &S);

/// Warns of what the functions' own target constructs read and map only `from`.
void checkTargets(Surroundings &Around,
                  llvm::ArrayRef<const clang::FunctionDecl *> Functions);

struct Effect {
  bool Written = false, PointeeWritten = false;
};

/// What may be done to the object that the last of Chain names. Each statement
/// of Chain is a child of the one before.
Effect effectOn(llvm::ArrayRef<const clang::Stmt *> Chain);

} // namespace leo

#endif
