// Decides whether an expression may write an object. In doubt, it does.

#include "Record/Uses.h"
#include "clang/AST/ExprOpenMP.h"

namespace leo {
namespace {

using namespace clang;
using Chain = llvm::ArrayRef<const Stmt *>;

bool isConstData(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Type.isConstQualified() &&
         !(Class && Class->hasDefinition() && Class->hasMutableFields());
}

bool lvalueIsWritten(Chain C);

bool dropsConst(const Stmt *S) {
  if (const auto *Cast = dyn_cast_or_null<ExplicitCastExpr>(S)) {
    const QualType From = Cast->getSubExprAsWritten()->getType(),
                   To = Cast->getTypeAsWritten()->getPointeeType();
    if (!To.isNull() && !To.isConstQualified() &&
        (From->isPointerType() ? From->getPointeeType() : From)
            .isConstQualified())
      return true;
  }
  return S && llvm::any_of(S->children(), dropsConst);
}

/// A callee that takes const data may yet cast that away.
bool isCallThatDropsConst(const Stmt *S) {
  const auto *Call = dyn_cast<CallExpr>(S);
  return Call && Call->getDirectCallee() &&
         dropsConst(Call->getDirectCallee()->getBody());
}

/// For a pointer value at the end of C.
bool pointeeIsWritten(Chain C) {
  for (; C.size() > 1; C = C.drop_back()) {
    const Stmt *Child = C.back(), *Parent = C.end()[-2];
    const QualType Type = cast<clang::Expr>(Child)->getType();
    if (Type->isPointerType() && isConstData(Type->getPointeeType()) &&
        isa<CallExpr, DeclStmt, CXXConstructExpr>(Parent))
      return isCallThatDropsConst(Parent);
    const auto *Unary = dyn_cast<UnaryOperator>(Parent);
    const auto *Binary = dyn_cast<BinaryOperator>(Parent);
    const auto *Cast = dyn_cast<CastExpr>(Parent);
    if (isa<ArraySubscriptExpr>(Parent) || asMemberAccess(*Parent) ||
        (Unary && Unary->getOpcode() == UO_Deref))
      return lvalueIsWritten(C.drop_back());
    if (const auto *Method = dyn_cast<MemberExpr>(Parent))
      return !Type->isPointerType() || !isConstData(Type->getPointeeType()) ||
             !Method->isArrow();
    if ((Unary && Unary->getOpcode() == UO_LNot) || isa<IfStmt>(Parent) ||
        (Binary && (Binary->isComparisonOp() || Binary->isLogicalOp())) ||
        (Cast && (Cast->getCastKind() == CK_PointerToBoolean ||
                  Cast->getCastKind() == CK_ToVoid)))
      return false;
    if (!isa<ParenExpr, CastExpr>(Parent) &&
        !(Binary && Binary->isAdditiveOp()))
      return true;
  }
  return false;
}

/// In a template nothing is converted yet, so the operator has to tell.
bool isDependentOperand(const Stmt *Child, const Stmt *Parent) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(Parent))
    return Binary->isAssignmentOp()
               ? Binary->getRHS() == Child
               : !Binary->isCommaOp() && Binary->getOpcode() != BO_Shr;
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(Parent);
      Call && Call->isTypeDependent() && Call->getNumArgs() == 2)
    return Call->isAssignmentOp()
               ? Call->getArg(1) == Child
               : Call->isInfixBinaryOp() &&
                     Call->getOperator() != OO_GreaterGreater &&
                     Call->getOperator() != OO_PlusPlus &&
                     Call->getOperator() != OO_MinusMinus;
  const auto *Element = dyn_cast<ArraySubscriptExpr>(Parent);
  return Element && Element->getRHS() == Child;
}

/// Whether an operator's result is the operand itself, or a part of it.
bool isPartOfOperand(const Stmt *Child, const Stmt *Parent) {
  const auto *Unary = dyn_cast<UnaryOperator>(Parent);
  const auto *Binary = dyn_cast<BinaryOperator>(Parent);
  return (Unary && llvm::is_contained({UO_Real, UO_Imag, UO_Extension},
                                      Unary->getOpcode())) ||
         (Binary && Binary->getOpcode() == BO_PtrMemD &&
          Binary->getLHS() == Child);
}

bool lvalueIsWritten(Chain C) {
  for (; C.size() > 1; C = C.drop_back()) {
    const Stmt *Child = C.back(), *Parent = C.end()[-2];
    const QualType Type = cast<clang::Expr>(Child)->getType();
    if (const auto *Cast = dyn_cast<CastExpr>(Parent)) {
      if (Cast->getCastKind() == CK_LValueToRValue ||
          Cast->getCastKind() == CK_ToVoid)
        return false;
      if (Cast->getCastKind() == CK_ArrayToPointerDecay)
        return pointeeIsWritten(C.drop_back());
      continue;
    }
    if (isPartOfOperand(Child, Parent))
      continue;
    if (const auto *Unary = dyn_cast<UnaryOperator>(Parent))
      return Unary->getOpcode() == UO_AddrOf  ? pointeeIsWritten(C.drop_back())
             : Unary->getOpcode() == UO_Deref ? lvalueIsWritten(C.drop_back())
                                              : Unary->isIncrementDecrementOp();
    if (isDependentOperand(Child, Parent))
      return Type->isArrayType();
    const auto Member = asMemberAccess(*Parent);
    if (Member && Member->IsArrow && !Type->isArrayType())
      return false;
    if (isa<ArraySubscriptExpr>(Parent) && Type->isPointerType())
      return false;
    if (!Member &&
        !isa<ParenExpr, ArraySubscriptExpr, ConditionalOperator>(Parent))
      return !isConstData(Type) || isCallThatDropsConst(Parent);
  }
  return false;
}

} // namespace

Effect effectOn(Chain C) {
  const auto *E = cast<clang::Expr>(C.back());
  if (isa<CXXThisExpr>(E))
    return {false, pointeeIsWritten(C)};
  const bool Written = lvalueIsWritten(C);
  if (E->getType()->isPointerType() || E->getType()->isDependentType())
    return {Written, pointeeIsWritten(C)};
  return {Written, false};
}

} // namespace leo
