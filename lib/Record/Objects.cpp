#include "Record/Objects.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

namespace leo {

using namespace clang;

std::optional<MemberAccess> asMemberAccess(const Stmt &S) {
  if (const auto *M = dyn_cast<MemberExpr>(&S);
      M && isa<FieldDecl>(M->getMemberDecl()))
    return MemberAccess{M->getBase(), M->getMemberDecl()->getNameAsString(),
                        M->isArrow()};
  if (const auto *M = dyn_cast<CXXDependentScopeMemberExpr>(&S))
    return MemberAccess{M->isImplicitAccess() ? nullptr : M->getBase(),
                        M->getMember().getAsString(), M->isArrow()};
  return std::nullopt;
}

const VarDecl *namedVariable(const Stmt &S) {
  if (const auto *Ref = dyn_cast<DeclRefExpr>(&S))
    return dyn_cast<VarDecl>(Ref->getDecl());
  const auto *Member = dyn_cast<MemberExpr>(&S);
  return Member ? dyn_cast<VarDecl>(Member->getMemberDecl()) : nullptr;
}

Shape Surroundings::shapeOf(QualType Type) const {
  Shape S;
  Type = Type.getNonReferenceType();
  QualType Element = Type;
  if (Type->isFunctionPointerType()) {
    S.What = Shape::FunctionPointer;
  } else if (Type->isPointerType()) {
    S.What = Shape::Pointer;
    S.Rank = 1;
    Element = Type->getPointeeType();
    S.To = Element->isVoidType()   ? Shape::Void
           : Element->isCharType() ? Shape::Characters
           : Element->isVariablyModifiedType() && Element->isArrayType()
               ? Shape::Rows
           : !Element->isDependentType() && Element->isIncompleteType() &&
                   !isa_and_nonnull<ClassTemplateSpecializationDecl>(
                       Element->getAsCXXRecordDecl())
               ? Shape::Opaque
               : Shape::Data;
    // A FILE is the C library's own, and no use as a copy.
    if (!Context.getFILEType().isNull() &&
        Context.hasSameUnqualifiedType(Element, Context.getFILEType()))
      S.To = Shape::Opaque;
  } else if (Type->isArrayType()) {
    S.What = Shape::Array;
    if (const auto *Fixed = Context.getAsConstantArrayType(Type))
      S.Bound = Fixed->getSExtSize();
  } else if (Type->isDependentType() && !Type->getAsCXXRecordDecl() &&
             !isa_and_nonnull<ClassTemplateDecl>(
                 Type->getAs<TemplateSpecializationType>()
                     ? Type->getAs<TemplateSpecializationType>()
                           ->getTemplateName()
                           .getAsTemplateDecl()
                     : nullptr)) {
    S.What = Shape::Dependent;
  } else if (!Type->isDependentType() && Type->isScalarType()) {
    S.What = Shape::Scalar;
  }
  if (!Element->isDependentType() && !Element->isIncompleteType() &&
      Element->isObjectType() && Element->isConstantSizeType() &&
      !Element->containsErrors() && !Element->isUndeducedType())
    if (const auto *Record =
            Context.getBaseElementType(Element)->getAsRecordDecl();
        !Record || !Record->isInvalidDecl())
      S.Size = Context.getTypeSizeInChars(Element).getQuantity();
  for (; const ArrayType *Array = Context.getAsArrayType(Element); ++S.Rank)
    Element = Array->getElementType();
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  S.IsConst = Element.isConstQualified() &&
              !(Class && Class->hasDefinition() && Class->hasMutableFields());
  S.HoldsPointers =
      S.Rank && (Element->isPointerType() || Element->isDependentType());
  return S;
}

void Surroundings::findBlock(const VarDecl &Declared, Variable &V) const {
  const SourceManager &Sources = Context.getSourceManager();
  unsigned Depth = 0;
  const Stmt *Parent = nullptr;
  for (const Stmt *S : Enclosing) {
    const Stmt *Outer = std::exchange(Parent, S);
    const auto *Block = dyn_cast<CompoundStmt>(S);
    if (!Block)
      continue;
    // A lambda cannot see its function's frame, and a case jumps past a
    // switch's.
    const bool IsFunction = !Depth++ || isa<LambdaExpr>(Outer);
    if (Block->getLBracLoc().isMacroID() || isa_and_nonnull<SwitchStmt>(Outer))
      continue;
    if (IsFunction || Sources.isBeforeInTranslationUnit(
                          Block->getLBracLoc(), Declared.getLocation())) {
      V.Block = R.end(Block->getLBracLoc());
      V.Depth = Depth - 1;
    }
  }
}

Object Surroundings::objectOf(const VarDecl *Declared) const {
  Variable V;
  if (!Declared) {
    V.Name = "this";
    V.Where = Variable::This;
    V.Type.What = Shape::Pointer;
    V.Type.Rank = 1;
    if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Function);
        Method && Method->isInstance())
      V.Type = shapeOf(Method->getThisType());
    return {V, V.Name, V.Type};
  }
  V.Name = Declared->getNameAsString();
  V.Declared = R.begin(Declared->getCanonicalDecl()->getLocation());
  V.Type = shapeOf(Declared->getType());
  if (Declared->isInvalidDecl() && V.Type.What == Shape::Scalar)
    V.Type.What =
        Context.getLangOpts().CPlusPlus ? Shape::Dependent : Shape::Aggregate;
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(Declared))
    if (const auto *Fixed =
            Context.getAsConstantArrayType(Parameter->getOriginalType()))
      V.Type.Bound = Fixed->getSExtSize();
  if (Declared->getTLSKind() != VarDecl::TLS_None ||
      Declared->hasAttr<OMPThreadPrivateDeclAttr>()) {
    V.Where = Variable::ThreadLocal;
  } else if (Declared->hasLocalStorage()) {
    findBlock(*Declared, V);
  } else if (Declared->isStaticLocal()) {
    V.Where = Variable::StaticLocal;
    if (const DeclStmt *Statement = StaticLocals.lookup(Declared))
      V.DeclarationEnd = R.end(Statement->getEndLoc());
  } else {
    V.Where = !V.Declared             ? Variable::System
              : R.isMarked(*Declared) ? Variable::Marked
                                      : Variable::Global;
    V.IsInternal =
        !Declared->isInvalidDecl() && !Declared->isExternallyVisible();
  }
  std::string Text = V.Name;
  if (Declared->isFileVarDecl() &&
      !Declared->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
      !Declared->getDeclContext()->isDependentContext()) {
    PrintingPolicy Policy = Context.getPrintingPolicy();
    Policy.SuppressUnwrittenScope = true;
    llvm::raw_string_ostream Out(Text = "");
    Declared->printQualifiedName(Out, Policy);
  }
  return {V, Text, V.Type};
}

std::optional<Object> Surroundings::objectOf(const clang::Expr *Probe,
                                             const Reference &Ref) const {
  if (!Probe || Probe->containsErrors()) {
    const VarDecl *Found = lookUp(Ref.Base);
    return Found ? std::optional(objectOf(Found)) : std::nullopt;
  }
  // Indices belong to the object only as far as its last pointer.
  size_t Indices = Ref.leadingIndices();
  const clang::Expr *E = Probe->IgnoreParenImpCasts();
  for (;
       Indices && isa<ArraySubscriptExpr>(E) && !E->getType()->isPointerType();
       --Indices)
    E = cast<ArraySubscriptExpr>(E)->getLHS()->IgnoreParenImpCasts();
  const VarDecl *Named = namedVariable(*E);
  const Shape Type = Named ? objectOf(Named).Type : shapeOf(E->getType());

  std::string Path;
  while (E && !isa<CXXThisExpr>(E) && !(Named = namedVariable(*E))) {
    std::string Step = "[]";
    if (const auto Member = asMemberAccess(*E)) {
      Step = Member->Name;
      E = Member->Base;
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
      E = Element->getLHS();
    } else if (const auto *Op = dyn_cast<UnaryOperator>(E);
               Op && Op->getOpcode() == UO_Deref) {
      E = Op->getSubExpr();
    } else if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E)) {
      E = Call->getArg(0);
    } else {
      return std::nullopt;
    }
    if (!Step.empty())
      Path = Path.empty() ? Step : Step + "." + Path;
    E = E ? E->IgnoreParenImpCasts() : nullptr;
  }
  return Object{objectOf(Named).Root, Ref.prefix(Indices), Type, Path, Indices};
}

const VarDecl *Surroundings::lookUp(llvm::StringRef Name) const {
  const auto Found = ByName.find(Name);
  if (Found == ByName.end())
    return nullptr;
  for (const VarDecl *V : llvm::reverse(Found->second))
    if (V->isFileVarDecl() ||
        (isa<ParmVarDecl>(V) ? V->getDeclContext() == Function
                             : llvm::is_contained(Enclosing, Scopes.lookup(V))))
      return V;
  return nullptr;
}

} // namespace leo
