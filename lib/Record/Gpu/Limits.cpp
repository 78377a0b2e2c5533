#include "Record/Gpu/Limits.h"
#include "Record/Gpu/Library.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprOpenMP.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Basic/SourceManager.h"

namespace leo::gpu {
namespace {

using namespace clang;
using clang::Expr;

bool isWide(const Expr *E, const ASTContext &Context) {
  return E && !E->isTypeDependent() && E->getType()->isArithmeticType() &&
         Context.getTypeSize(E->getType()) > 64;
}

bool hasVariableLength(const Stmt *Item, const ASTContext &Context) {
  const auto *Section = dyn_cast<ArraySectionExpr>(Item);
  const Expr *Length = Section ? Section->getLength() : nullptr;
  return Section ? Length && !Length->isValueDependent() &&
                       !Length->isEvaluatable(Context)
                 : cast<Expr>(Item)->getType()->isVariableArrayType();
}

Trait limitOf(const OMPExecutableDirective &D, const ASTContext &Context) {
  if (D.hasClausesOfKind<OMPCopyprivateClause>())
    return {Trait::NoLink, "has a copyprivate clause"};
  for (const auto *Reduction : D.getClausesOfKind<OMPReductionClause>())
    for (const Expr *Item : Reduction->varlist())
      if (hasVariableLength(Item, Context))
        return {Trait::NoCompile, "reduces an array of variable length"};
  if (const auto *Atomic = dyn_cast<OMPAtomicDirective>(&D);
      Atomic && isWide(Atomic->getX(), Context))
    return {Trait::NoLink, "has an atomic operation on more than 8 bytes"};
  return {};
}

/// Only Clang's <math.h> leads to the GPU's own functions.
Trait limitOf(const FunctionDecl &F, const ASTContext &Context) {
  if (!F.getBuiltinID() || F.isDefined() || !needsMathHeader(F.getName()) ||
      llvm::any_of(F.redecls(), [&](const FunctionDecl *Each) {
        return !Each->isImplicit() &&
               Context.getSourceManager().isInSystemHeader(Each->getLocation());
      }))
    return {};
  return {Trait::NoLink,
          "calls '" + F.getName().str() + "', but not that of <math.h>"};
}

bool needsWideRoutine(const Stmt &S, const ASTContext &Context) {
  if (const auto *Cast = dyn_cast<CastExpr>(&S))
    return Cast->getCastKind() == CK_IntegralToFloating
               ? isWide(Cast->getSubExpr(), Context)
               : Cast->getCastKind() == CK_FloatingToIntegral &&
                     isWide(Cast, Context);
  const auto *Op = dyn_cast<BinaryOperator>(&S);
  return Op && isWide(Op, Context) && Op->getType()->isIntegerType() &&
         llvm::is_contained({BO_Div, BO_Rem, BO_DivAssign, BO_RemAssign},
                            Op->getOpcode());
}

} // namespace

Trait limitOf(const Stmt &S, const ASTContext &Context) {
  if (const auto *D = dyn_cast<OMPExecutableDirective>(&S))
    return limitOf(*D, Context);
  if (const auto *Call = dyn_cast<CallExpr>(&S);
      Call && Call->getDirectCallee())
    return limitOf(*Call->getDirectCallee(), Context);
  if (isa<AsmStmt>(S))
    return {Trait::NoCompile, "has inline assembly"};
  if (isa<VAArgExpr>(S))
    return {Trait::NoCompile, "uses va_arg"};
  if (isa<CXXThrowExpr, CXXTypeidExpr, CXXDynamicCastExpr>(S))
    return {Trait::NoLink, "uses exceptions or run-time types"};
  if (needsWideRoutine(S, Context))
    return {Trait::NoLink, "divides or converts a 128-bit integer"};
  return {};
}

} // namespace leo::gpu
