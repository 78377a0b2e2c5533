// Checks the target constructs that a program already has.

#include "Record/Uses.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprOpenMP.h"
#include "clang/AST/StmtOpenMP.h"

namespace leo {
namespace {

using namespace clang;

/// The variable that a map's item is, or is a section of.
const VarDecl *variableOf(const clang::Expr *Item) {
  Item = Item->IgnoreParenImpCasts();
  if (const auto *Section = dyn_cast<ArraySectionExpr>(Item))
    return variableOf(Section->getBase());
  return namedVariable(*Item);
}

class TargetChecker {
public:
  explicit TargetChecker(const Surroundings &Around) : Around(Around) {}

  void run(const Stmt *Body) {
    std::vector<const Stmt *> Pending = {Body};
    while (!Pending.empty()) {
      const Stmt *Node = Pending.back();
      Pending.pop_back();
      const auto *Directive = dyn_cast_or_null<OMPExecutableDirective>(Node);
      if (Directive &&
          isOpenMPTargetExecutionDirective(Directive->getDirectiveKind())) {
        check(*Directive);
      } else if (Directive) {
        for (const auto *Map : Directive->getClausesOfKind<OMPMapClause>())
          for (const clang::Expr *Item : Map->varlist())
            MayBePresent.insert(variableOf(Item));
        if (!Directive->isStandaloneDirective())
          Pending.push_back(Directive->getRawStmt());
      } else if (Node) {
        const auto Children = llvm::to_vector(Node->children());
        llvm::append_range(Pending, llvm::reverse(Children));
      }
    }
  }

private:
  void check(const OMPExecutableDirective &Target) {
    Recording &R = Around.R;
    const Stmt *Body = Target.getRawStmt();
    Sighting S{.At = R.begin(Target.getBeginLoc())};
    S.Body = Region{R.begin(Body->getBeginLoc()).Offset,
                    R.end(Body->getEndLoc()).Offset};
    findUses(Around, Body, {}, S);
    for (const auto *Map : Target.getClausesOfKind<OMPMapClause>()) {
      if (Map->getMapType() != OMPC_MAP_from ||
          llvm::is_contained(Map->getMapTypeModifiers(),
                             OMPC_MAP_MODIFIER_present))
        continue;
      for (const clang::Expr *Item : Map->varlist()) {
        const VarDecl *V = variableOf(Item);
        const Position At = R.begin(Item->getBeginLoc());
        if (!V || !At || MayBePresent.contains(V) ||
            OMPDeclareTargetDeclAttr::isDeclareTargetDeclaration(V))
          continue;
        const auto Key = Around.objectOf(V).Root.key();
        for (const Use &U : S.Body->Uses)
          if (U.What.Root.key() == Key && U.readsUnsent())
            R.Result.Findings.push_back(
                {At.File, {Diag::ReadsOutput, At.Offset, {U.What.Text}}});
      }
    }
  }

  const Surroundings &Around;
  /// What a data directive of the function has mapped so far.
  llvm::DenseSet<const VarDecl *> MayBePresent;
};

} // namespace

void checkTargets(Surroundings &Around,
                  llvm::ArrayRef<const FunctionDecl *> Functions) {
  // A statement that Clang dropped may be the one that writes the variable.
  if (!Around.R.Result.Errors.empty())
    return;
  for (const FunctionDecl *F : Functions)
    if (F->doesThisDeclarationHaveABody()) {
      Around.Function = F;
      TargetChecker(Around).run(F->getBody());
    }
}

} // namespace leo
