// Finds the regions that set up some local values and then run one loop.
//
// Each team can do the setting up for itself, provided that none can see in it
// what another's part of the loop has already done.

#include "Record/Gpu/Splitting.h"
#include "Record/Gpu/Survey.h"
#include "Record/Uses.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace leo::gpu {
namespace {

using namespace clang;

/// The variable that E is, or is a member of.
const VarDecl *holderOf(const clang::Expr &E) {
  const auto *Member = dyn_cast<MemberExpr>(E.IgnoreParens());
  if (Member && !Member->isArrow() &&
      !Member->getMemberDecl()->getType()->isReferenceType() &&
      isa<FieldDecl>(Member->getMemberDecl()))
    return holderOf(*Member->getBase());
  const VarDecl *V = namedVariable(*E.IgnoreParens());
  return V && !V->getType()->isReferenceType() ? V : nullptr;
}

class PrologueReader {
public:
  explicit PrologueReader(const Loop &L) : L(L) {}

  bool isRepeatable(const Stmt *S) {
    if (!S || isa<UnaryExprOrTypeTraitExpr, NullStmt>(S))
      return true;
    if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *V = dyn_cast<VarDecl>(D)) {
          if (!V->hasLocalStorage() || V->getType()->isVariablyModifiedType() ||
              V->needsDestruction(V->getASTContext()))
            return false;
          Own.insert(V);
        }
    } else if (const auto *E = dyn_cast<clang::Expr>(S);
               !E || !isRepeatableStep(*E)) {
      return false;
    }
    Chain.push_back(S);
    if (const VarDecl *V = namedVariable(*S);
        V && !isAssigned() && effectOn(Chain).Written)
      Aliased.insert(V);
    const bool Fine = llvm::all_of(
        S->children(), [&](const Stmt *Child) { return isRepeatable(Child); });
    Chain.pop_back();
    return Fine;
  }

  bool hasAliases() const {
    return llvm::any_of(Aliased, [&](const VarDecl *V) { return isFixed(V); });
  }

  /// Whether the loop leaves alone all that the prologue has set or read.
  bool isRespectedBy(const Stmt *S) {
    if (!S)
      return true;
    if (const auto *D = dyn_cast<OMPExecutableDirective>(S)) {
      for (const OMPClause *C : D->clauses())
        if (C && !C->isImplicit() && !isa<OMPPrivateClause, OMPSharedClause>(C))
          for (const Stmt *Item : C->children())
            if (Item && !isa<OMPNumThreadsClause, OMPScheduleClause>(C) &&
                isFixed(namedVariable(*Item)))
              return false;
      return !D->hasAssociatedStmt() || isRespectedBy(D->getRawStmt());
    }
    Chain.push_back(S);
    const VarDecl *V = namedVariable(*S);
    const bool Fine =
        !(isFixed(V) && !L.Private.contains(V->getNameAsString()) &&
          effectOn(Chain).Written) &&
        llvm::all_of(S->children(),
                     [&](const Stmt *Child) { return isRespectedBy(Child); });
    Chain.pop_back();
    return Fine;
  }

private:
  bool isFixed(const VarDecl *V) const {
    return Own.contains(V) || Read.contains(V);
  }

  /// Whether the name at the end of the chain is on the left of an assignment.
  bool isAssigned() const {
    size_t I = Chain.size() - 1;
    while (I && isa<MemberExpr, ParenExpr>(Chain[I - 1]))
      --I;
    return I && assignedBy(*Chain[I - 1]) == Chain[I];
  }

  bool isRepeatableStep(const clang::Expr &E) {
    if (E.isInstantiationDependent())
      return false;
    if (const clang::Expr *Target = assignedBy(E))
      return Own.contains(holderOf(*Target));
    if (const auto *Construction = dyn_cast<CXXConstructExpr>(&E))
      return !Construction->getNumArgs() &&
             Construction->getConstructor()->isTrivial();
    if (const auto *Cast = dyn_cast<CastExpr>(&E);
        Cast && Cast->getCastKind() == CK_LValueToRValue) {
      const VarDecl *V = holderOf(*Cast->getSubExpr());
      if (!V || !(V->hasLocalStorage() || V->getType().isConstQualified()))
        return false;
      Read.insert(V);
    }
    return !isa<CallExpr, CXXNewExpr, CXXDeleteExpr, LambdaExpr, AtomicExpr,
                CXXThrowExpr, VAArgExpr, CompoundLiteralExpr>(E);
  }

  const Loop &L;
  llvm::SmallPtrSet<const VarDecl *, 8> Own, Read;
  /// Those that the loop could change through a pointer or a reference.
  llvm::SmallPtrSet<const VarDecl *, 4> Aliased;
  std::vector<const Stmt *> Chain;
};

} // namespace

bool isPrologueOf(llvm::ArrayRef<const Stmt *> Before, const Stmt &Directive,
                  const Loop &L) {
  PrologueReader Reader(L);
  return llvm::all_of(Before,
                      [&](const Stmt *S) { return Reader.isRepeatable(S); }) &&
         !Reader.hasAliases() && Reader.isRespectedBy(&Directive);
}

} // namespace leo::gpu
