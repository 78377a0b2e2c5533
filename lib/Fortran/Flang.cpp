// Runs Flang's parser and semantics, and reads a Program off the result. Only
// this and Entities include Flang's headers.

#include "Fortran/Entities.h"
#include "flang/Parser/parse-tree-visitor.h"
#include "flang/Parser/parsing.h"
#include "flang/Parser/tools.h"
#include "flang/Semantics/semantics.h"
#include "flang/Semantics/tools.h"

namespace leo::fortran {
namespace {

const parser::Name &firstNameOf(const parser::AllocateObject &Object) {
  const auto *Part = std::get_if<parser::StructureComponent>(&Object.u);
  return Part ? parser::GetFirstName(*Part) : std::get<parser::Name>(Object.u);
}

class Reader {
public:
  Reader(const Request &R, sema::SemanticsContext &Context, Program &Out)
      : R(R), Context(Context), Out(Out), Table(R, Context, Out.Entities) {}

  // The walker calls these by name.
  // NOLINTBEGIN(readability-identifier-naming)
  template <class T> bool Pre(const T &Node) {
    if constexpr (std::is_base_of_v<parser::OmpDirectiveSpecification, T>)
      cover(Node.source);
    if constexpr (scopeKind<T>().has_value())
      openScope(*scopeKind<T>());
    InSharingClause |= isSharingClause<T>;
    return true;
  }
  template <class T> void Post(const T &) {
    if constexpr (scopeKind<T>().has_value())
      OpenScopes.pop_back();
    InSharingClause &= !isSharingClause<T>;
  }

  template <class T> bool Pre(const parser::Statement<T> &S) {
    const unsigned Last = cover(S.source);
    if (OpenScopes.empty() || !Last)
      return true;
    if (S.label)
      Labels[{OpenScopes.back(), *S.label}] = Line;
    Scope &In = Out.Scopes[OpenScopes.back()];
    if constexpr (isAnyOf<T, parser::ProgramStmt, parser::ModuleStmt,
                          parser::SubmoduleStmt, parser::SubroutineStmt,
                          parser::FunctionStmt, parser::MpSubprogramStmt,
                          parser::BlockDataStmt>)
      In.Header = In.Preamble = In.Declarations = Last;
    if constexpr (isAnyOf<T, Indirect<parser::UseStmt>,
                          Indirect<parser::ImportStmt>,
                          Indirect<parser::ImplicitStmt>>)
      if (Running.empty())
        In.Preamble = Last;
    if constexpr (isAnyOf<T, parser::EndProgramStmt, parser::EndModuleStmt,
                          parser::EndSubmoduleStmt, parser::EndSubroutineStmt,
                          parser::EndFunctionStmt, parser::EndMpSubprogramStmt,
                          parser::EndBlockDataStmt>)
      describe(In, S.source);
    return true;
  }

  void Post(const parser::SpecificationPart &) {
    if (!Running.empty())
      return;
    Scope &In = Out.Scopes[OpenScopes.back()];
    In.Declarations = std::max(In.Declarations, In.Extent.Last);
  }

  bool Pre(const parser::Block &) {
    Blocks.push_back({++BlockCount, {}});
    return true;
  }
  void Post(const parser::Block &) {
    for (const size_t Member : Blocks.back().Members)
      Out.Executables[Member].BlockLast =
          Out.Executables[Blocks.back().Members.back()].Extent.Last;
    Blocks.pop_back();
  }

  bool Pre(const parser::ExecutableConstruct &C) {
    if (std::holds_alternative<Indirect<parser::CompilerDirective>>(C.u))
      return false;
    Running.push_back(Out.Executables.size());
    Executable &E = Out.Executables.emplace_back();
    if (!Blocks.empty()) {
      E.Parent = Blocks.back().Number;
      Blocks.back().Members.push_back(Running.back());
    }
    if (const auto *S =
            std::get_if<parser::Statement<parser::ActionStmt>>(&C.u)) {
      E.What = Executable::Statement;
      if (R.Sites.count(lineOf(S->source.begin())))
        lookUpWords(Context.FindScope(S->source), E.Visible);
    }
    return true;
  }
  void Post(const parser::ExecutableConstruct &) { Running.pop_back(); }

  bool Pre(const parser::OpenMPLoopConstruct &C) {
    noteOpenMP(C.BeginDir(), C.EndDir().has_value());
    SharedLoops = 1;
    return true;
  }
  bool Pre(const parser::OmpClause::Collapse &C) {
    SharedLoops = sema::GetIntValue(C.v).value_or(SharedLoops);
    return true;
  }
  bool Pre(const parser::NonLabelDoStmt &) {
    BoundsLoop = SharedLoops > 0;
    SharedLoops -= BoundsLoop;
    return true;
  }
  void Post(const parser::NonLabelDoStmt &) { BoundsLoop = false; }
  bool Pre(const parser::OmpBlockConstruct &C) {
    noteOpenMP(C.BeginDir(), C.EndDir().has_value());
    return true;
  }
  bool Pre(const parser::OpenMPSectionsConstruct &C) {
    noteOpenMP(std::get<0>(C.t), true);
    return true;
  }
  bool Pre(const parser::DoConstruct &C) {
    if (!Running.empty() && current().What == Executable::Other)
      current().What = Executable::Loop;
    const auto &Head = std::get<0>(C.t);
    Loops.push_back(lineOf(Head.source.begin()));
    if (const auto &Control = C.GetLoopControl())
      if (const auto *B = std::get_if<parser::LoopControl::Bounds>(&Control->u))
        Accesses[&B->name.thing] = {Mention::Assigned, true};
    return true;
  }
  void Post(const parser::DoConstruct &) { Loops.pop_back(); }

  void Post(const parser::ReturnStmt &) { Out.Jumps.push_back({Line, 0}); }
  void Post(const parser::ExitStmt &S) { leaveLoop(S.v); }
  void Post(const parser::CycleStmt &S) { leaveLoop(S.v); }
  void Post(const parser::GotoStmt &S) {
    Gotos.push_back({Line, {OpenScopes.back(), S.v}});
  }

  bool Pre(const parser::AssignmentStmt &S) {
    const auto &Target = std::get<parser::Variable>(S.t);
    const parser::Name &Name = parser::GetFirstName(Target);
    Accesses[&Name] = {Mention::Assigned, Target.GetSource() == Name.source};
    return true;
  }
  bool Pre(const parser::Variable &V) {
    Accesses.insert({&parser::GetFirstName(V), {Mention::Passed}});
    return true;
  }
  bool Pre(const parser::PointerAssignmentStmt &S) {
    Accesses[&parser::GetFirstName(std::get<parser::DataRef>(S.t))] = {
        Mention::Allocated};
    return true;
  }
  bool Pre(const parser::AllocateStmt &S) {
    current().What = Executable::Allocate;
    for (const auto &A : std::get<std::list<parser::Allocation>>(S.t)) {
      const auto &Object = std::get<parser::AllocateObject>(A.t);
      const parser::Name &First = firstNameOf(Object);
      Accesses[&First] = {Mention::Allocated};
      current().Objects.emplace_back(First.source.begin(),
                                     parser::GetLastName(Object).source.end());
    }
    return true;
  }
  bool Pre(const parser::DeallocateStmt &S) {
    for (const auto &Object : std::get<std::list<parser::AllocateObject>>(S.t))
      Accesses[&firstNameOf(Object)] = {Mention::Deallocated};
    return true;
  }
  bool Pre(const parser::StructureComponent &C) {
    std::vector<std::string> &Path = Members[&parser::GetFirstName(C.base)];
    Path.insert(Path.begin(), C.component.ToString());
    return true;
  }
  bool Pre(const parser::Call &C) {
    noteArguments(C);
    return true;
  }
  bool Pre(const parser::Keyword &) { return false; }
  void Post(const parser::Name &N) {
    if (!Running.empty() && N.symbol)
      mention(N);
  }
  // NOLINTEND(readability-identifier-naming)

  void finish() {
    for (const auto &[From, Label] : Gotos)
      Out.Jumps.push_back({From, Labels[Label]});
  }

private:
  template <class T> using Indirect = Fortran::common::Indirection<T>;
  template <class T, class... Ts>
  static constexpr bool isAnyOf = (std::is_same_v<T, Ts> || ...);

  template <class T>
  static constexpr bool isSharingClause =
      isAnyOf<T, parser::OmpClause::Private, parser::OmpClause::Firstprivate,
              parser::OmpClause::Lastprivate, parser::OmpClause::Shared,
              parser::OmpClause::Linear>;

  template <class T> static constexpr std::optional<Scope::Kind> scopeKind() {
    if (isAnyOf<T, parser::MainProgram>)
      return Scope::Main;
    if (isAnyOf<T, parser::Module, parser::Submodule>)
      return Scope::Module;
    if (isAnyOf<T, parser::SubroutineSubprogram, parser::FunctionSubprogram,
                parser::SeparateModuleSubprogram>)
      return Scope::Procedure;
    if (isAnyOf<T, parser::InterfaceBody>)
      return Scope::Interface;
    if (isAnyOf<T, parser::BlockData>)
      return Scope::BlockData;
    return std::nullopt;
  }

  Executable &current() { return Out.Executables[Running.back()]; }

  unsigned lineOf(const char *At) const { return Table.lineOf(At); }

  /// Extends all that is open over Source, and returns its last line.
  unsigned cover(parser::CharBlock Source) {
    const llvm::StringRef Text =
        llvm::StringRef(Source.begin(), Source.size()).trim();
    const unsigned First = Text.empty() ? 0 : lineOf(Text.begin());
    if (!First)
      return 0;
    Line = First;
    const unsigned Last = std::max(First, lineOf(Text.end() - 1));
    auto Extend = [&](Lines &L) {
      L = {L.First ? L.First : First, std::max(L.Last, Last)};
    };
    for (const size_t I : Running)
      Extend(Out.Executables[I].Extent);
    for (const size_t I : OpenScopes)
      Extend(Out.Scopes[I].Extent);
    return Last;
  }

  void openScope(Scope::Kind Kind) {
    OpenScopes.push_back(Out.Scopes.size());
    Out.Scopes.push_back({Kind});
  }

  void describe(Scope &In, parser::CharBlock End) {
    const sema::Scope &S = Context.FindScope(End);
    if (S.IsTopLevel())
      return;
    if (S.symbol())
      In.Name = S.symbol()->name().ToString();
    for (const auto &[Name, Symbol] : S)
      if (!Symbol->has<sema::UseDetails>() &&
          !Symbol->has<sema::HostAssocDetails>())
        In.Own[Name.ToString()] = Table.numberOf(*Symbol);
    for (const auto &Block : S.commonBlocks())
      In.Commons.insert(Block.first.ToString());
  }

  void noteOpenMP(const parser::OmpDirectiveSpecification &Begin, bool Ended) {
    if (Running.empty() || current().What != Executable::Other)
      return;
    const llvm::omp::Directive Id = Begin.DirId();
    const llvm::omp::Directive Outer =
        llvm::omp::getLeafConstructsOrSelf(Id).front();
    current().IsOpen = !Ended;
    if (Id == llvm::omp::OMPD_parallel_do)
      current().What = Executable::ParallelDo;
    else if (Outer == llvm::omp::OMPD_parallel)
      current().What = Executable::Parallel;
    else if (Outer == llvm::omp::OMPD_target)
      current().What = Executable::Target;
  }

  /// A named EXIT or CYCLE goes to where the name was given.
  void leaveLoop(const std::optional<parser::Name> &Name) {
    if (Name && Name->symbol)
      Out.Jumps.push_back({Line, lineOf(Name->symbol->name().begin())});
    else if (!Name && !Loops.empty())
      Out.Jumps.push_back({Line, Loops.back()});
  }

  void noteArguments(const parser::Call &C) {
    const auto &Callee = std::get<parser::ProcedureDesignator>(C.t);
    const parser::Name &Name = parser::GetLastName(Callee);
    const auto &Arguments = std::get<std::list<parser::ActualArgSpec>>(C.t);
    const sema::Symbol *S = Name.symbol ? &Name.symbol->GetUltimate() : nullptr;
    const bool IsIntrinsic = !S || S->attrs().test(sema::Attr::INTRINSIC);
    if (IsIntrinsic && Name.source == "abort" && !Arguments.empty())
      Out.Scopes[OpenScopes.back()].AbortsWithMessage = true;
    if (S && IsIntrinsic && !S->test(Flag::Subroutine))
      return;
    const bool IsBound = !std::holds_alternative<parser::Name>(Callee.u);
    if (IsBound)
      Accesses[&parser::GetFirstName(Callee)] = {Mention::Passed};
    const auto *Known =
        S && !IsBound ? S->detailsIf<sema::SubprogramDetails>() : nullptr;
    size_t Position = 0;
    for (const parser::ActualArgSpec &A : Arguments) {
      const sema::Symbol *Dummy =
          Known && !std::get<0>(A.t) && Position < Known->dummyArgs().size()
              ? Known->dummyArgs()[Position]
              : nullptr;
      ++Position;
      const auto *E = std::get_if<Indirect<parser::Expr>>(&std::get<1>(A.t).u);
      const auto *D =
          E ? std::get_if<Indirect<parser::Designator>>(&E->value().u)
            : nullptr;
      if (D && !(Dummy && Dummy->attrs().HasAny(
                              {sema::Attr::INTENT_IN, sema::Attr::VALUE})))
        Accesses[&parser::GetFirstName(D->value())] = {Mention::Passed};
    }
  }

  /// Each construct's symbol is associated with that of the one round it.
  unsigned privateAt(const sema::Symbol *S) const {
    while (const auto *Link = S->detailsIf<sema::HostAssocDetails>()) {
      if (S->test(Flag::OmpPrivate) && !S->test(Flag::OmpFirstPrivate) &&
          !S->test(Flag::OmpLastPrivate))
        return lineOf(S->owner().sourceRange().begin());
      S = &Link->symbol();
    }
    return 0;
  }

  void mention(const parser::Name &N) {
    const sema::Symbol &S = N.symbol->GetUltimate();
    const sema::Scope &Owner = S.owner();
    using Kind = sema::Scope::Kind;
    if (Owner.IsDerivedType() || Owner.kind() == Kind::Forall ||
        Owner.kind() == Kind::ImpliedDos)
      return;
    Mention M{Line, Table.numberOf(S), N.ToString()};
    M.BoundsLoop = BoundsLoop;
    M.PrivateAt = privateAt(N.symbol);
    if (InSharingClause)
      current().Listed.insert(M.Name);
    if (const auto Found = Accesses.find(&N); Found != Accesses.end()) {
      M.How = Found->second.How;
      M.IsWhole = Found->second.IsWhole;
    }
    if (N.symbol->test(Flag::OmpReduction))
      M.How = Mention::Passed;
    if (const auto Found = Members.find(&N); Found != Members.end())
      M.Members = Found->second;
    if (Owner.kind() == Kind::BlockConstruct ||
        Owner.kind() == Kind::OtherConstruct)
      M.Block = lineOf(S.name().begin());
    Out.Mentions.push_back(std::move(M));
  }

  void lookUpWords(const sema::Scope &In, std::map<std::string, unsigned> &To) {
    for (const std::string &Word : R.Words)
      if (const sema::Symbol *S = In.FindSymbol(parser::CharBlock(Word)))
        To[Word] = Table.numberOf(*S);
  }

  struct OpenBlock {
    unsigned Number;
    std::vector<size_t> Members;
  };
  struct Access {
    Mention::Access How;
    bool IsWhole = false;
  };
  using Label = std::pair<size_t, parser::Label>;

  const Request &R;
  sema::SemanticsContext &Context;
  Program &Out;
  EntityTable Table;
  unsigned Line = 0; ///< Of the current statement.
  unsigned BlockCount = 0;
  int64_t SharedLoops = 0; ///< Those of the last OpenMP loop that are to come.
  bool BoundsLoop = false, InSharingClause = false;
  std::vector<size_t> OpenScopes, Running;
  std::vector<OpenBlock> Blocks;
  std::vector<unsigned> Loops;
  std::map<const parser::Name *, Access> Accesses;
  std::map<const parser::Name *, std::vector<std::string>> Members;
  std::map<Label, unsigned> Labels;
  std::vector<std::pair<unsigned, Label>> Gotos;
};

void collectErrors(parser::Messages &Messages,
                   const parser::AllCookedSources &Cooked, Program &Out) {
  for (const parser::Message &M : Messages.messages()) {
    if (!M.IsFatal())
      continue;
    const auto Range = M.GetProvenanceRange(Cooked);
    const auto At = Range
                        ? Cooked.allSources().GetSourcePosition(Range->start())
                        : std::nullopt;
    Out.Errors.emplace_back(At ? At->trueLineNumber : 0, M.ToString());
  }
}

} // namespace

[[gnu::visibility("default")]] void leoReadFortran(const Request &R,
                                                   Program &Result) {
  parser::AllSources Sources;
  parser::AllCookedSources Cooked(Sources);
  parser::Options Options;
  Options.isFixedForm = R.IsFixed;
  Options.fixedFormColumns = int(R.Columns);
  Options.features.Enable(Fortran::common::LanguageFeature::OpenMP);
  Options.features.Enable(Fortran::common::LanguageFeature::BackslashEscapes,
                          false);
  parser::Parsing Parsing(Cooked);
  Parsing.Prescan(R.Path, Options);
  if (!Parsing.messages().AnyFatalError())
    Parsing.Parse(llvm::nulls());
  collectErrors(Parsing.messages(), Cooked, Result);
  if (!Result.Errors.empty() || !Parsing.parseTree())
    return;

  const Fortran::common::IntrinsicTypeDefaultKinds Kinds;
  Fortran::common::LangOptions Language;
  Language.OpenMPVersion = 52;
  sema::SemanticsContext Context(Kinds, Options.features, Language, Cooked);
  Context.set_moduleDirectory(R.ModuleFolders.front())
      .set_searchDirectories(R.ModuleFolders)
      .set_intrinsicModuleDirectories({LEO_FLANG_MODULES});
  sema::Semantics(Context, *Parsing.parseTree()).Perform();
  collectErrors(Context.messages(), Cooked, Result);

  Reader Walker(R, Context, Result);
  parser::Walk(std::as_const(*Parsing.parseTree()), Walker);
  Walker.finish();
  Result.Parsed = true;
}

} // namespace leo::fortran
