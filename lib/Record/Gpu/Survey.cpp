#include "Record/Gpu/Survey.h"
#include "Record/Gpu/Dissolving.h"
#include "Record/Gpu/Library.h"
#include "Record/Gpu/Limits.h"
#include "Record/Gpu/Splitting.h"
#include "Record/Uses.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclOpenMP.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/SaveAndRestore.h"

namespace leo::gpu {
namespace {

using namespace clang;
using clang::Expr;

/// The functions of the unit that device code reaches.
struct Reach {
  Recording &R;
  ASTContext &Context;
  DeviceCode &Code;
  llvm::DenseMap<const FunctionDecl *, std::string> Keys{};
  std::vector<const FunctionDecl *> Pending = {};

  /// An external function has the same key in every unit.
  std::string add(const FunctionDecl &F) {
    auto [Entry, IsNew] = Keys.try_emplace(F.getCanonicalDecl());
    if (!IsNew)
      return Entry->second;
    Pending.push_back(&F);
    if (F.isExternC())
      return Entry->second = F.getNameAsString();
    return Entry->second =
               F.getQualifiedNameAsString() + " " +
               (isExternal(F) ? F.getType().getCanonicalType().getAsString()
                              : std::to_string(Keys.size()));
  }

  static bool isExternal(const FunctionDecl &F) {
    return F.isExternallyVisible() && !F.isTemplated() &&
           !F.isTemplateInstantiation() && !F.isInlined();
  }
};

bool holdsPointer(QualType Type) {
  const RecordDecl *Class = Type.getNonReferenceType()
                                ->getPointeeOrArrayElementType()
                                ->getAsRecordDecl();
  return Class && llvm::any_of(Class->fields(), [](const FieldDecl *F) {
           return F->getType()->getBaseElementTypeUnsafe()->isPointerType() ||
                  (!F->getType()->isReferenceType() &&
                   holdsPointer(F->getType()));
         });
}

constexpr unsigned Unknown = Trait::OneTeam | Trait::Write;

/// Collects the traits and calls of one body.
class BodyReader {
public:
  BodyReader(Reach &Unit, Routine &Out, unsigned End)
      : Unit(Unit), R(Unit.R), Out(Out), End(End), Here(Out.At) {
    for (const auto &[File, Error] : R.Result.Errors)
      if (holds({File, Error.Offset}))
        note(Unknown, "has code that could not be parsed");
  }

  void readFunction(const FunctionDecl &F) {
    for (const ParmVarDecl *Parameter : F.parameters())
      readType(Parameter->getType());
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        read(Initializer->getInit());
    if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&F)) {
      for (const FieldDecl *Field : Destructor->getParent()->fields())
        destroy(Field->getType());
      for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
        destroy(Base.getType());
    }
    read(F.getBody());
    if (Out.At)
      llvm::append_range(Out.Traits, skippedArms(R.Result, Out.At, End));
  }

  void read(const Stmt *S) {
    if (!S || isa<UnaryExprOrTypeTraitExpr>(S))
      return;
    // A default argument counts as being where it is used.
    const Position At = R.begin(S->getBeginLoc());
    const llvm::SaveAndRestore Place(Here, holds(At) ? At : Here);
    const Trait Limit = limitOf(*S, Unit.Context);
    note(Limit.Kinds, Limit.What);
    Chain.push_back(S);
    const llvm::scope_exit Leave([&] { Chain.pop_back(); });
    if (const auto *D = dyn_cast<OMPExecutableDirective>(S))
      return readDirective(*D);
    if (const auto *E = dyn_cast<Expr>(S))
      readExpression(*E);
    else if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declarations->decls())
        if (const auto *V = dyn_cast<VarDecl>(D))
          declare(*V);
    for (const Stmt *Child : S->children())
      read(Child);
  }

  std::set<Position> WithPointers;

private:
  bool holds(Position At) const {
    return At.File == Out.At.File && Out.At.Offset <= At.Offset &&
           At.Offset <= End;
  }

  void note(unsigned Kinds, const llvm::Twine &What) {
    if (Kinds)
      Out.Traits.push_back({Kinds, What.str(), Here});
  }

  void readDirective(const OMPExecutableDirective &D) {
    const auto Kind = D.getDirectiveKind();
    const bool Starts = isOpenMPParallelDirective(Kind);
    const std::optional<Loop> L =
        Starts ? describeLoop(R, Unit.Context, D) : std::nullopt;
    if (Starts && !InParallel && R.begin(D.getBeginLoc()).File == Out.At.File) {
      if (L)
        Out.Loops.push_back(*L);
      else if (const std::optional<Dissolved> Parts = dissolve(D)) {
        llvm::append_range(Out.Loops,
                           describeLoops(R, Unit.Context, D, *Parts));
        Meetings = Parts->Meetings;
      }
    }
    const std::string Name = "has '#pragma omp " +
                             llvm::omp::getOpenMPDirectiveName(Kind).str() +
                             "'";
    if (Starts)
      note(Trait::Parallel, Name);
    if (isOpenMPLoopDirective(Kind) && !isa<OMPSimdDirective>(D))
      note(Trait::ParallelLoop, Name);
    if (isa<OMPOrderedDirective>(D))
      note(Trait::OneTeam | Trait::NoLink, Name);
    else if (!Starts && &D != PartOfLoop && !Meetings.contains(&D) &&
             !isa<OMPSimdDirective, OMPAtomicDirective>(D) &&
             !(InParallel && isa<OMPForDirective, OMPForSimdDirective>(D)))
      note(Trait::OneTeam, Name);
    for (const OMPClause *C : D.clauses())
      if (C && !C->isImplicit() && !(L && isa<OMPNumThreadsClause>(C)))
        for (const Stmt *Child : C->children())
          read(Child);
    if (!D.hasAssociatedStmt())
      return;
    const llvm::SaveAndRestore Inside(InParallel, InParallel || Starts);
    PartOfLoop = L ? withoutBraces(D.getRawStmt()) : nullptr;
    read(D.getRawStmt());
  }

  void readType(QualType Type) {
    Type = Type.getNonReferenceType();
    if (const auto *Complex = Type->getAs<ComplexType>())
      Type = Complex->getElementType();
    if (Type->isSpecificBuiltinType(BuiltinType::LongDouble) ||
        Type->isFloat128Type())
      note(Trait::NoCompile, "uses long double");
  }

  void declare(const VarDecl &V) {
    readType(Unit.Context.getBaseElementType(V.getType()));
    if (V.getType()->isVariableArrayType() ||
        (V.getType()->isArrayType() && V.getType()->isVariablyModifiedType()))
      note(Trait::NoCompile,
           "has the variable-length array '" + V.getName() + "'");
    if (V.isStaticLocal() && V.getInit() && !V.getInit()->isValueDependent() &&
        !V.getInit()->isConstantInitializer(Unit.Context, false))
      note(Trait::NoLink, "initialises the static '" + V.getName() + "'");
    destroy(V.getType());
  }

  void destroy(QualType Type) {
    const CXXRecordDecl *Class =
        Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (Class && Class->hasDefinition() && Class->getDestructor())
      use(*Class->getDestructor());
  }

  void readExpression(const Expr &E) {
    if (!E.getType().isNull())
      readType(E.getType());
    readPointerAccess(E);
    const auto *Name = dyn_cast<DeclRefExpr>(&E);
    const auto *Member = dyn_cast<MemberExpr>(&E);
    const ValueDecl *Named = Name     ? Name->getDecl()
                             : Member ? Member->getMemberDecl()
                                      : nullptr;
    if (const auto *F = dyn_cast_or_null<FunctionDecl>(Named)) {
      if (F->isVirtualAsWritten() || F->hasAttr<OverrideAttr>() ||
          (isa<CXXMethodDecl>(F) && cast<CXXMethodDecl>(F)->isVirtual()))
        note(Unknown, "calls the virtual '" + F->getNameAsString() + "'");
      if (!F->isPureVirtual())
        use(*F);
    } else if (const auto *V = dyn_cast_or_null<VarDecl>(Named)) {
      use(*V);
      noteWrite(*V);
      if (holdsPointer(V->getType()))
        WithPointers.insert(R.begin(V->getCanonicalDecl()->getLocation()));
    } else if (isa<CXXThisExpr>(E)) {
      WithPointers.insert(Position());
    } else if (const auto *Set = dyn_cast<OverloadExpr>(&E)) {
      for (const NamedDecl *D : Set->decls())
        if (const FunctionDecl *Each = D->getUnderlyingDecl()->getAsFunction())
          use(*Each);
    } else if (const auto *Call = dyn_cast<CallExpr>(&E)) {
      const auto *Set = dyn_cast<OverloadExpr>(Call->getCallee());
      if (!Call->getDirectCallee() && !(Set && Set->getNumDecls()) &&
          !isa<CXXPseudoDestructorExpr>(Call->getCallee()->IgnoreParens()))
        note(Unknown, "calls a function that is not known until later");
    } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(&E)) {
      use(*Construction->getConstructor());
    } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&E)) {
      destroy(Temporary->getType());
    } else if (const auto *New = dyn_cast<CXXNewExpr>(&E)) {
      if (New->getOperatorNew())
        use(*New->getOperatorNew());
    } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&E)) {
      if (!Delete->getDestroyedType().isNull())
        destroy(Delete->getDestroyedType());
    } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E)) {
      read(Default->getExpr());
    } else if (const auto *Initial = dyn_cast<CXXDefaultInitExpr>(&E)) {
      read(Initial->getExpr());
    }
  }

  /// Notes a pointer that is fetched from other data, or stored there.
  void readPointerAccess(const Expr &E) {
    const auto *Load = dyn_cast<ImplicitCastExpr>(&E);
    const auto *Store = dyn_cast<BinaryOperator>(&E);
    const Expr *Object =
        Load && Load->getCastKind() == CK_LValueToRValue ? Load->getSubExpr()
        : Store && Store->getOpcode() == BO_Assign       ? Store->getLHS()
                                                         : nullptr;
    if (!Object || !Object->getType()->isObjectPointerType())
      return;
    Object = Object->IgnoreParens();
    const unsigned Kind = Load ? Trait::PointerLoad : Trait::PointerStore;
    if (const auto *Member = dyn_cast<MemberExpr>(Object))
      note(Kind, pointerUse(Member->getMemberDecl()->getName()));
    else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Object))
      if (const VarDecl *Array =
              namedVariable(*Element->getBase()->IgnoreParenImpCasts()))
        note(Kind, pointerUse(Array->getName() + "[]"));
  }

  void noteWrite(const VarDecl &V) {
    if (!V.hasGlobalStorage() || !V.getType()->isScalarType() ||
        !effectOn(Chain).Written)
      return;
    note(Trait::Write, V.getName());
    const Stmt &Parent = *Chain.end()[-2];
    if (!assignedBy(Parent) && !isa<OMPExecutableDirective>(Parent))
      Unit.Code.Escaping.insert(V.getNameAsString());
  }

  void use(const VarDecl &V) {
    if (V.isImplicit() && isa<OMPCapturedExprDecl>(V))
      return read(V.getInit());
    if (!V.hasGlobalStorage() || !V.getIdentifier())
      return;
    if (V.getTLSKind() != VarDecl::TLS_None ||
        V.hasAttr<OMPThreadPrivateDeclAttr>())
      note(Trait::OneTeam | Trait::NoCompile,
           "uses the thread-private '" + V.getName() + "'");
    if (R.begin(V.getLocation()) || V.hasInit() || V.getName() == "stdout" ||
        V.getName() == "stderr" || V.getType().isConstQualified())
      return;
    note(Trait::NoLink, V.isInStdNamespace()
                            ? "uses iostreams"
                            : "uses the library's '" + V.getName().str() + "'");
  }

  void use(const FunctionDecl &F) {
    if (F.isTrivial())
      return;
    const FunctionDecl &First = *F.getCanonicalDecl();
    const FunctionDecl *Definition = F.getDefinition();
    const std::string Name = F.getNameAsString();
    if (R.begin((Definition ? *Definition : First).getLocation()) &&
        (Definition || !F.getBuiltinID()))
      return Out.Calls.push_back({Unit.add(F), Name, Here});
    const SourceManager &Sources = Unit.Context.getSourceManager();
    // A builtin is declared where it is first used.
    const Trait T = libraryCall(
        Name,
        F.isImplicit() && !isa<CXXMethodDecl>(F)
            ? ""
            : Sources.getFilename(Sources.getExpansionLoc(F.getLocation())),
        F.getEnclosingNamespaceContext()->isStdNamespace() || F.getBuiltinID());
    note(T.Kinds, T.What);
    if (const TemplateArgumentList *Given = F.getTemplateSpecializationArgs())
      useMembersOf(*Given);
    if (const auto *Class =
            dyn_cast<ClassTemplateSpecializationDecl>(F.getDeclContext()))
      useMembersOf(Class->getTemplateArgs());
  }

  /// The library's bodies are not parsed, and may call a class's operators.
  void useMembersOf(const TemplateArgumentList &Arguments) {
    for (const TemplateArgument &A : Arguments.asArray())
      if (const CXXRecordDecl *Class =
              A.getKind() == TemplateArgument::Type
                  ? A.getAsType().getNonReferenceType()->getAsCXXRecordDecl()
                  : nullptr;
          Class && R.begin(Class->getLocation()))
        for (const CXXMethodDecl *M : Class->methods())
          if (!M->getIdentifier() && M->isUserProvided() &&
              (M->isDefined() || !M->isTemplateInstantiation()))
            use(*M);
  }

  Reach &Unit;
  Recording &R;
  Routine &Out;
  unsigned End;
  Position Here;
  bool InParallel = false;
  const Stmt *PartOfLoop = nullptr;
  llvm::SetVector<const Stmt *> Meetings;
  std::vector<const Stmt *> Chain;
};

class Surveyor : public DynamicRecursiveASTVisitor {
public:
  Surveyor(Recording &R, ASTContext &Context, DeviceCode &Code)
      : R(R), Unit{R, Context, Code}, Code(Code) {
    ShouldWalkTypesOfTypeLocs = false;
    ShouldVisitTemplateInstantiations = true;
    for (const Sighting &S : R.Result.Sightings)
      Offloaders.insert(S.Function);
  }

  bool TraverseDecl(Decl *D) override {
    if (!D || (!isa<TranslationUnitDecl, LinkageSpecDecl, NamespaceDecl,
                    CapturedDecl>(D) &&
               !R.begin(D->getLocation())))
      return true;
    const auto *F = dyn_cast<FunctionDecl>(D);
    if (!F)
      return DynamicRecursiveASTVisitor::TraverseDecl(D);
    if (!F->doesThisDeclarationHaveABody())
      return true;
    if (isAlwaysCompiled(*F))
      Unit.add(*F);
    if (!Offloaders.contains(R.begin(F->getLocation())))
      return true;
    if (!F->isTemplated())
      findAllocations(R, *F, Code);
    const llvm::SaveAndRestore Pattern(InTemplate, F->isTemplated());
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitIfStmt(IfStmt *If) override {
    const auto Probe = R.Probes.find(If->getIfLoc());
    if (Probe == R.Probes.end())
      return true;
    const Sighting &S = R.Result.Sightings[Probe->second];
    if (!S.Failure && S.Body && S.D.What == Directive::Offload)
      (InTemplate ? Patterns : Bodies).emplace_back(&S, If->getElse());
    return true;
  }

  void finish() {
    // Instantiations say more than their template does.
    std::set<const Sighting *> Instantiated;
    for (const auto &[S, Body] : Bodies) {
      Instantiated.insert(S);
      addRegion(*S, Body);
    }
    for (const auto &[S, Body] : Patterns)
      if (!Instantiated.contains(S))
        addRegion(*S, Body);
    while (!Unit.Pending.empty()) {
      const FunctionDecl *F = Unit.Pending.back();
      Unit.Pending.pop_back();
      addFunction(*F);
    }
  }

private:
  bool isAlwaysCompiled(const FunctionDecl &F) const {
    return Reach::isExternal(F) && (R.Request.MarkEverything || R.isMarked(F));
  }

  void addRegion(const Sighting &S, const Stmt *Body) {
    RegionCode Region{{"the region", S.At}};
    BodyReader Reader(Unit, Region.Body, S.Body->End);
    Reader.read(Body);
    Code.WithPointers.merge(Reader.WithPointers);
    findOnlyLoop(withoutBraces(Body), Region);
    Code.Regions.emplace(S.At, std::move(Region));
  }

  void findOnlyLoop(const Stmt *Body, RegionCode &Region) const {
    const std::vector<Loop> &Loops = Region.Body.Loops;
    if (Loops.size() != 1 || Loops[0].Team)
      return;
    llvm::SmallVector<const Stmt *> Before = {Body};
    if (const auto *Block = dyn_cast<CompoundStmt>(Body))
      Before.assign(Block->body_begin(), Block->body_end());
    const Stmt *Last = withoutBraces(Before.pop_back_val());
    if (!isa<OMPExecutableDirective>(Last) ||
        R.begin(Last->getBeginLoc()).Offset != Loops[0].Begin)
      return;
    Region.IsOneLoop = Before.empty();
    Region.EndsInLoop = Before.empty() || isPrologueOf(Before, *Last, Loops[0]);
  }

  void addFunction(const FunctionDecl &Declared) {
    const FunctionDecl *F = Declared.getDefinition();
    if (!F && Declared.getTemplateInstantiationPattern())
      F = Declared.getTemplateInstantiationPattern()->getDefinition();
    if (!F)
      return;
    Routine Body{"'" + F->getNameAsString() + "'", R.begin(F->getLocation()),
                 Reach::isExternal(*F), isAlwaysCompiled(*F)};
    BodyReader(Unit, Body, R.begin(F->getEndLoc()).Offset).readFunction(*F);
    Code.Functions[Unit.add(Declared)] = std::move(Body);
  }

  Recording &R;
  Reach Unit;
  DeviceCode &Code;
  std::set<Position> Offloaders;
  bool InTemplate = false;
  std::vector<std::pair<const Sighting *, const Stmt *>> Bodies, Patterns;
};

} // namespace

void surveyDeviceCode(Recording &R, ASTContext &Context) {
  const auto Code = std::make_shared<DeviceCode>();
  Surveyor Visitor(R, Context, *Code);
  Visitor.TraverseDecl(Context.getTranslationUnitDecl());
  Visitor.finish();
  R.Result.Gpu = Code;
}

} // namespace leo::gpu
