#include "Record/HostCode.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/SaveAndRestore.h"

namespace leo {

using namespace clang;

namespace {

/// Library functions that do on the host what they did on the card.
constexpr llvm::StringLiteral Harmless[] = {
    "omp_get_wtime", "dsecnd", "second", "gettimeofday", "clock_gettime",
    "clock",         "time",   "printf", "fprintf",      "puts",
    "fflush",        "min",    "max",    "fmin",         "fmax",
    "abs",           "fabs",   "sqrt",   "pow",          "floor",
    "ceil"};

/// Every function that a call may be to. In a template that is each overload,
/// with its explicit specialisations.
llvm::SmallVector<const FunctionDecl *> candidatesOf(const CallExpr &Call) {
  if (const FunctionDecl *Callee = Call.getDirectCallee())
    return {Callee};
  llvm::SmallVector<const FunctionDecl *> All;
  const auto *Set =
      dyn_cast<UnresolvedLookupExpr>(Call.getCallee()->IgnoreParenImpCasts());
  if (!Set)
    return All;
  for (const NamedDecl *Found : Set->decls()) {
    const NamedDecl *D = Found->getUnderlyingDecl();
    const size_t Before = All.size();
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D))
      for (const FunctionDecl *Special : Template->specializations())
        if (Special->getTemplateSpecializationKind() ==
            TSK_ExplicitSpecialization)
          All.push_back(Special);
    if (const FunctionDecl *F = D->getAsFunction();
        F && (F->hasBody() || All.size() == Before))
      All.push_back(F);
  }
  return All;
}

/// The definition, or for an instantiation that of its template.
const FunctionDecl *definitionOf(const FunctionDecl &F) {
  const FunctionDecl *Definition = nullptr;
  if (F.getBody(Definition))
    return Definition;
  const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
  return Pattern && Pattern->getBody(Definition) ? Definition : nullptr;
}

bool reachesGemm(const Stmt *S, llvm::DenseSet<const FunctionDecl *> &Seen) {
  if (const auto *Captured = dyn_cast_or_null<CapturedStmt>(S))
    S = Captured->getCapturedStmt();
  if (!S)
    return false;
  if (const auto *Call = dyn_cast<CallExpr>(S)) {
    if (calledGemm(*Call))
      return true;
    for (const FunctionDecl *F : candidatesOf(*Call))
      if ((F = definitionOf(*F)) && Seen.insert(F).second &&
          reachesGemm(F->getBody(), Seen))
        return true;
  }
  return llvm::any_of(S->children(), [&](const Stmt *Child) {
    return reachesGemm(Child, Seen);
  });
}

bool swapsScalars(const CallExpr &Call) {
  const FunctionDecl *F = Call.getDirectCallee();
  return F && F->isInStdNamespace() && F->getIdentifier() &&
         F->getName() == "swap" && Call.getNumArgs() == 2 &&
         Call.getArg(0)->getType()->isScalarType();
}

bool isPlainData(QualType Type, const ASTContext &Context) {
  return Type->isDependentType() ||
         Type.getNonReferenceType().isTriviallyCopyableType(Context);
}

} // namespace

std::optional<GemmRoutine> calledGemm(const CallExpr &Call) {
  const auto Candidates = candidatesOf(Call);
  if (Candidates.size() != 1)
    return std::nullopt;
  const FunctionDecl &F = *Candidates.front();
  if (!F.getIdentifier() || F.isDefined() || !F.isExternC())
    return std::nullopt;
  const auto Routine = gemmRoutineNamed(F.getName());
  return Routine && Routine->parameters().size() == Call.getNumArgs()
             ? Routine
             : std::nullopt;
}

bool reachesGemm(const Stmt &S) {
  llvm::DenseSet<const FunctionDecl *> Seen;
  return reachesGemm(&S, Seen);
}

void HostCode::fingerprint(const Stmt &S, llvm::ArrayRef<const Stmt *> Except) {
  struct Skipper : PrinterHelper {
    llvm::ArrayRef<const Stmt *> Skipped;
    bool handledStmt(Stmt *Each, llvm::raw_ostream &) override {
      return llvm::is_contained(Skipped, Each);
    }
  } Helper;
  Helper.Skipped = Except;
  llvm::raw_string_ostream Out(Fingerprint);
  S.printPretty(Out, &Helper, PrintingPolicy(LangOptions()));
}

bool HostCode::isOutside(const VarDecl &V) const {
  const Position At = R->begin(V.getLocation());
  return At < Begin || !(At < Position{Begin.File, End});
}

bool HostCode::holdsHostAddress(const VarDecl &V) const {
  const Place To = Locals.lookup(&V);
  return To.On == Place::Host ||
         (To.On == Place::Device && V.getType()->isCompoundType() &&
          !V.getType()->isPointerType());
}

HostCode::Place HostCode::fail(const llvm::Twine &Why) {
  if (Obstacle.empty())
    Obstacle = Why.str();
  return {};
}

HostCode::Place HostCode::join(Place A, Place B) {
  if (!A.On || !B.On)
    return A.On ? A : B;
  // String literals have no root, and nothing writes them.
  if (A.On != B.On || (A.Root && B.Root && A.Root != B.Root))
    return fail("a pointer may lead to one of several variables");
  return A.Root ? A : B;
}

HostCode::Place HostCode::locate(const clang::Expr &Given) {
  const clang::Expr &E = *Given.IgnoreParenImpCasts();
  if (const VarDecl *V = namedVariable(E)) {
    if (Locals.contains(V))
      return {Place::Host, V};
    const bool IsConstant = V->getType().isConstQualified() && V->getInit();
    if (V->getName() == "stdout" || V->getName() == "stderr")
      return {Place::Host, Locals.try_emplace(V).first->first};
    if (Depth ? !IsConstant : !isOutside(*V))
      return fail("'" + V->getName() + "' has its value on the device");
    if (V->getType().getNonReferenceType()->isArrayType())
      return Depth ? Place{Place::Host, V} : Place{Place::Device};
    if (!Depth)
      Read.insert(V);
    return {Place::Host, V};
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&E)) {
    const Place Array = evaluate(Element->getLHS()),
                Index = evaluate(Element->getRHS());
    return Array.On ? Array : Index;
  }
  if (const auto *Op = dyn_cast<UnaryOperator>(&E);
      Op && Op->getOpcode() == UO_Deref)
    return evaluate(Op->getSubExpr());
  if (const auto Member = asMemberAccess(E); Member && Member->Base)
    return Member->IsArrow ? evaluate(Member->Base) : locate(*Member->Base);
  if (isa<StringLiteral>(E))
    return {Place::Host};
  return fail("it has an expression that the host cannot evaluate");
}

HostCode::Place HostCode::read(Place Object, QualType Type) {
  if (Type->isArrayType())
    return Object;
  if (Object.On != Place::Host)
    return fail("it reads the device's memory");
  if (!Type->isDependentType() && Type->isArithmeticType())
    return {};
  const auto Local = Locals.find(Object.Root);
  return Local == Locals.end() ? Place{Place::Device} : Local->second;
}

void HostCode::write(Place Object, Place Value) {
  if (Object.On != Place::Host) {
    fail("it writes the device's memory");
  } else if (Locals.contains(Object.Root)) {
    const Place Joined = join(Locals[Object.Root], Value);
    Locals[Object.Root] = Joined;
  } else {
    Written.insert(Object.Root);
  }
}

void HostCode::declare(const VarDecl &V, Place Value) {
  if (!V.hasLocalStorage() || !isPlainData(V.getType(), V.getASTContext()))
    fail("'" + V.getName() + "' is not a plain local variable");
  const QualType Type = V.getType().getNonReferenceType();
  Locals[&V] =
      !Type->isDependentType() && Type->isArithmeticType() ? Place() : Value;
}

HostCode::Place HostCode::evaluateOperator(const clang::Expr &E) {
  if (const auto *Op = dyn_cast<UnaryOperator>(&E)) {
    const clang::Expr &Operand = *Op->getSubExpr();
    if (Op->getOpcode() == UO_AddrOf)
      return locate(Operand);
    const Place Value = evaluate(&Operand);
    if (!Op->isIncrementDecrementOp())
      return {};
    write(locate(Operand), Value);
    return Value;
  }
  const auto &Op = cast<BinaryOperator>(E);
  const Place Right = evaluate(Op.getRHS());
  const Place Left =
      Op.getOpcode() == BO_Assign ? Place() : evaluate(Op.getLHS());
  const Place Value = Op.isCommaOp() || !Left.On ? Right : Left;
  if (Op.isAssignmentOp())
    write(locate(*Op.getLHS()), Value);
  const bool IsNumber = !E.isTypeDependent() && E.getType()->isArithmeticType();
  return IsNumber || Op.isMultiplicativeOp() ? Place() : Value;
}

HostCode::Place HostCode::evaluate(const clang::Expr *Given) {
  if (!Given || !Obstacle.empty())
    return {};
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Given))
    return evaluate(Default->getExpr());
  const clang::Expr &E = *Given->IgnoreParens();
  if (const auto *Cast = dyn_cast<CastExpr>(&E)) {
    if (llvm::is_contained({CK_PointerToIntegral, CK_IntegralToPointer},
                           Cast->getCastKind()))
      return fail("it converts between an address and an integer");
    return evaluate(Cast->getSubExpr());
  }
  if (&E != E.IgnoreImplicit())
    return evaluate(E.IgnoreImplicit());
  if (isa<CXXThisExpr>(E) && !Depth) {
    Read.insert(nullptr);
    return {Place::Host};
  }
  const auto *Unary = dyn_cast<UnaryOperator>(&E);
  if (namedVariable(E) || isa<ArraySubscriptExpr, StringLiteral>(E) ||
      asMemberAccess(E) || (Unary && Unary->getOpcode() == UO_Deref))
    return read(locate(E), E.getType());
  if (Unary || isa<BinaryOperator>(E))
    return evaluateOperator(E);
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return call(*Call);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E);
      Name && isa<EnumConstantDecl, NonTypeTemplateParmDecl>(Name->getDecl()))
    return {};
  if (isa<IntegerLiteral, FloatingLiteral, ImaginaryLiteral, CharacterLiteral,
          CXXBoolLiteralExpr, CXXNullPtrLiteralExpr, GNUNullExpr,
          UnaryExprOrTypeTraitExpr, ImplicitValueInitExpr,
          CXXScalarValueInitExpr, SubstNonTypeTemplateParmExpr>(E))
    return {};
  const auto *Construction = dyn_cast<CXXConstructExpr>(&E);
  if (!isa<ConditionalOperator, InitListExpr, ParenListExpr,
           CXXUnresolvedConstructExpr>(E) &&
      !(Construction &&
        (Construction->getConstructor()->isTrivial() ||
         Construction->getConstructor()->getParent()->isInStdNamespace())))
    return fail("it has an expression that the host cannot evaluate");
  Place Value;
  for (const Stmt *Child : E.children())
    Value = join(Value, evaluate(cast_or_null<clang::Expr>(Child)));
  return Value;
}

void HostCode::callGemm(const CallExpr &Call, GemmRoutine Routine) {
  // <leo_gemm.h> is included before the file can have defined that macro.
  if (Routine.Shape == GemmRoutine::Groups &&
      candidatesOf(Call).front()->hasAttr<AsmLabelAttr>())
    fail("it is a grouped batch under MKL_ILP64");
  for (auto [Argument, Role] :
       llvm::zip(Call.arguments(), Routine.parameters())) {
    Place To = evaluate(Argument);
    if (Role == GemmRoutine::Table && To.On == Place::Host)
      To = Locals.lookup(To.Root);
    if (Role == GemmRoutine::Address && To.On != Place::Host)
      fail("a size or scalar of gemm is in the device's memory");
    if ((Role == GemmRoutine::Matrix || Role == GemmRoutine::Table) &&
        To.On != Place::Device)
      fail("a matrix is not one of the region's buffers");
  }
}

HostCode::Place HostCode::callHelper(const FunctionDecl &Helper,
                                     llvm::ArrayRef<Place> Arguments) {
  constexpr unsigned MaxDepth = 8, MaxHelpers = 256;
  const std::string Name = Helper.getNameAsString();
  if (Depth == MaxDepth || ++Helpers > MaxHelpers)
    return fail("its helpers call one another too deeply");
  if (Arguments.size() > Helper.getNumParams())
    return fail("it calls '" + Name + "'");
  fingerprint(*Helper.getBody());

  for (auto [Parameter, Value] :
       llvm::zip_longest(Helper.parameters(), Arguments)) {
    const QualType Type = (*Parameter)->getType();
    if (Type->isReferenceType() &&
        !Type.getNonReferenceType().isConstQualified())
      return fail("'" + Name + "' may change an argument");
    declare(**Parameter, Value.value_or(Place()));
  }
  const llvm::SaveAndRestore Inside(Depth, Depth + 1);
  const llvm::SaveAndRestore Outer(Returned, Place());
  accept(Helper.getBody());
  return Place(Returned);
}

HostCode::Place HostCode::call(const CallExpr &Call) {
  if (const auto Routine = calledGemm(Call)) {
    callGemm(Call, *Routine);
    return {};
  }
  llvm::SmallVector<Place> Arguments;
  for (const clang::Expr *Argument : Call.arguments())
    Arguments.push_back(evaluate(Argument));
  if (Launches.contains(&Call))
    return llvm::any_of(Arguments, [](Place P) { return P.On == Place::Host; })
               ? fail("it passes the address of a variable on the host")
               : Place();
  const auto Candidates = candidatesOf(Call);
  if (Candidates.empty())
    return fail("it calls a function that is not known until it runs");
  if (swapsScalars(Call)) {
    write(locate(*Call.getArg(0)), Arguments[1]);
    write(locate(*Call.getArg(1)), Arguments[0]);
    return {};
  }

  Place Result;
  for (const FunctionDecl *F : Candidates) {
    const auto *Method = dyn_cast<CXXMethodDecl>(F);
    const FunctionDecl *Definition = definitionOf(*F);
    if (Definition && R->begin(Definition->getLocation()) &&
        !(Method && Method->isInstance())) {
      Result = join(Result, callHelper(*Definition, Arguments));
      continue;
    }
    if (Method || !F->getIdentifier() ||
        !llvm::is_contained(Harmless, F->getName()))
      return fail("it calls '" + F->getNameAsString() + "'");
    for (auto [Argument, To] : llvm::zip(Call.arguments(), Arguments))
      if (Argument->getType()->isPointerType() &&
          (To.On == Place::Device || To.Root))
        write(To, {});
  }
  return Result;
}

bool HostCode::accept(const Stmt *S) {
  if (!S || !Obstacle.empty())
    return Obstacle.empty();
  if (const auto *E = dyn_cast<clang::Expr>(S)) {
    evaluate(E);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    const Place Value = evaluate(Return->getRetValue());
    Returned = join(Returned, Value);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *V = dyn_cast<VarDecl>(D)) {
        if (V->getType()->isReferenceType() ||
            V->getType()->isVariablyModifiedType())
          fail("'" + V->getName() + "' is not a plain local variable");
        declare(*V, evaluate(V->getInit()));
      }
  } else if (isa<CompoundStmt, NullStmt, IfStmt, ForStmt, WhileStmt, DoStmt,
                 SwitchStmt, SwitchCase, BreakStmt, ContinueStmt,
                 AttributedStmt>(S)) {
    for (const Stmt *Child : S->children())
      accept(Child);
  } else {
    fail(llvm::StringRef(S->getStmtClassName()).starts_with("OMP")
             ? "it is inside an OpenMP construct"
             : "it is in a statement that cannot be divided");
  }
  return Obstacle.empty();
}

} // namespace leo
