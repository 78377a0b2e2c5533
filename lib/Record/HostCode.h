// Decides whether the host can run a part of a region in the device's stead.
//
// It can when the code works only on values that the host has, and does nothing
// with the device's memory but compute addresses in it and pass them to gemm. A
// host address then stands for the device's, which the runtime looks up.

#ifndef LEO_RECORD_HOSTCODE_H
#define LEO_RECORD_HOSTCODE_H

#include "Gemm/Routines.h"
#include "Record/Objects.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace leo {

/// The routine of the BLAS that a call is to, if it is gemm.
std::optional<GemmRoutine> calledGemm(const clang::CallExpr &Call);

/// Whether S calls gemm, itself or through functions whose bodies are visible.
bool reachesGemm(const clang::Stmt &S);

/// It is a value, so a copy can try a statement and be thrown away.
class HostCode {
public:
  HostCode(const Recording &R, Position Begin, unsigned End)
      : R(&R), Begin(Begin), End(End) {}

  /// Takes S as host code, or returns false and sets Obstacle.
  bool accept(const clang::Stmt *S);

  /// Takes a number whose first value the device supplies.
  void acceptNumber(const clang::VarDecl &V) { declare(V, {}); }

  bool isOutside(const clang::VarDecl &V) const;
  /// Whether V is, or holds, a pointer that a region could not translate.
  bool holdsHostAddress(const clang::VarDecl &V) const;

  /// Adds the text of S, as Clang saw it, to Fingerprint.
  void fingerprint(const clang::Stmt &S,
                   llvm::ArrayRef<const clang::Stmt *> Except = {});

  std::string Obstacle, Fingerprint;
  /// Calls of functions that the host has a copy of.
  llvm::SmallPtrSet<const clang::CallExpr *, 2> Launches;
  /// Variables from outside the region. Null stands for `this`.
  llvm::SetVector<const clang::VarDecl *> Read, Written;

private:
  /// Where an object is, or what a value points to.
  struct Place {
    enum Side { Nowhere, Host, Device } On = Nowhere;
    const clang::VarDecl *Root = nullptr; ///< The host variable that holds it.
  };

  Place fail(const llvm::Twine &Why);
  Place join(Place A, Place B);
  Place locate(const clang::Expr &E);
  Place evaluate(const clang::Expr *E);
  Place evaluateOperator(const clang::Expr &E);
  Place read(Place Object, clang::QualType Type);
  void write(Place Object, Place Value);
  void declare(const clang::VarDecl &V, Place Value);
  Place call(const clang::CallExpr &Call);
  void callGemm(const clang::CallExpr &Call, GemmRoutine Routine);
  Place callHelper(const clang::FunctionDecl &Helper,
                   llvm::ArrayRef<Place> Arguments);

  const Recording *R;
  Position Begin;
  unsigned End;
  /// What each variable of the region or of a helper points to.
  llvm::SmallDenseMap<const clang::VarDecl *, Place> Locals;
  Place Returned;
  unsigned Depth = 0, Helpers = 0;
};

} // namespace leo

#endif
