#include "Record/Pragmas.h"
#include "Syntax/Parser.h"
#include "Syntax/PragmaOperators.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"

namespace leo {
namespace {

namespace tok = clang::tok;

/// Clang's macros, in the form that the directive parser expands.
class MacroTable {
public:
  explicit MacroTable(Recording &R) : R(R) {}

  MacroExpander expanderAt(Position Use) {
    return MacroExpander(
        [this, Use](llvm::StringRef Name) { return find(Name, Use); });
  }

  const clang::MacroInfo *definitionOf(llvm::StringRef Name) const {
    const clang::MacroInfo *Info =
        R.PP->getMacroInfo(R.PP->getIdentifierInfo(Name));
    return Info && !Info->isBuiltinMacro() ? Info : nullptr;
  }

private:
  const Macro *find(llvm::StringRef Name, Position Use) {
    const clang::MacroInfo *Info = definitionOf(Name);
    if (!Info)
      return nullptr;
    auto [Entry, IsNew] = Converted.try_emplace(Info);
    Macro &M = Entry->second;
    M.IsFixed = isFixed(Name, *Info, Use);
    if (!IsNew)
      return &M;
    M.IsVariadic = Info->isVariadic();
    if (Info->isFunctionLike()) {
      M.Parameters.emplace();
      for (const clang::IdentifierInfo *Parameter : Info->params())
        M.Parameters->push_back(Parameter->getName().str());
    }
    for (const clang::Token &T : Info->tokens())
      M.Body.push_back(
          {T.getIdentifierInfo() ? tok::raw_identifier : T.getKind(),
           R.PP->getSpelling(T), 0, T.hasLeadingSpace()});
    return &M;
  }

  bool isFixed(llvm::StringRef Name, const clang::MacroInfo &Info,
               Position Use) const {
    const Position At = R.begin(Info.getDefinitionLoc());
    if (!At)
      return R.Request.MacrosAreFixed ||
             R.PP->getSourceManager().isInSystemHeader(Info.getDefinitionLoc());
    // Another file may include the header with its own definition.
    if (!R.Request.MacrosAreFixed && Use.File != R.Request.Main &&
        Use.File != At.File)
      return false;
    for (const Arm *A = At.arm();
         A && !(At.File == Use.File && A->holds(Use.Offset)); A = A->Parent)
      if (!A->Group->DefinesItsMacro ||
          llvm::any_of(A->condition(),
                       [&](const RawToken &T) { return T.is(Name); }))
        return R.Request.MacrosAreFixed;
    return true;
  }

  Recording &R;
  std::map<const clang::MacroInfo *, Macro> Converted;
};

class Handler : public clang::PragmaHandler {
public:
  Handler(llvm::StringRef Name, Recording &R)
      : PragmaHandler(Name), R(R), Macros(R) {}

  void HandlePragma(clang::Preprocessor &PP, clang::PragmaIntroducer Introducer,
                    clang::Token &T) override {
    while (T.isNot(tok::eod))
      PP.LexUnexpandedToken(T);
    const Position At = R.begin(Introducer.Loc);
    if (!At)
      return noteSystemHeader(Introducer.Loc);
    if (Introducer.Kind != clang::PIK_HashPragma)
      return expandCall(At);
    const auto &All = At.File->outline().Pragmas;
    const auto P = llvm::partition_point(
        All, [&](const Outline::Pragma &Each) { return Each.End < At.Offset; });
    if (P == All.end() || P->Begin > At.Offset)
      return R.Result.Findings.push_back({At.File,
                                          {Diag::MalformedDirective,
                                           At.Offset,
                                           {"the directive's name is split"}}});
    if (P->isAttribute())
      attribute({At.File, P->Begin}, *P, Introducer.Loc);
    else
      directive({At.File, P->Begin}, *P, Introducer.Loc);
  }

private:
  void noteSystemHeader(clang::SourceLocation Location) {
    const clang::SourceManager &Sources = R.PP->getSourceManager();
    const std::string Name =
        Sources.getFilename(Sources.getExpansionLoc(Location)).str();
    while (Location.isValid() && !R.begin(Location))
      Location = Sources.getIncludeLoc(
          Sources.getFileID(Sources.getExpansionLoc(Location)));
    if (const Position At = R.begin(Location))
      R.Result.Findings.push_back(
          {At.File, {Diag::DirectiveInSystemHeader, At.Offset, {Name}}});
  }

  void expandCall(Position At) {
    const llvm::ArrayRef<RawToken> Rest = At.File->tokens(At.Offset, ~0U);
    const clang::MacroInfo *Info = Macros.definitionOf(Rest.front().Text);
    size_t Length = 1;
    if (!Info || Info->isFunctionLike() ||
        (Info->getNumTokens() == 1 && Rest.size() > 1 && Rest[1].is("(")))
      for (int Depth = 0; Length < Rest.size() && (Length == 1 || Depth);
           ++Length)
        Depth += Rest[Length].is("(") - Rest[Length].is(")");
    MacroExpander Expander = Macros.expanderAt(At);
    const auto Call =
        expandPragmaOperators(toTokens(Rest.take_front(Length)), Expander);
    if (!Call)
      return R.Result.Findings.push_back(
          {At.File,
           {Diag::MalformedDirective,
            At.Offset,
            {"cannot expand the macro that makes this directive"}}});
    std::vector<std::string> Guards;
    for (const std::string &Name : Call->Macros)
      if (const Position Defined =
              R.begin(Macros.definitionOf(Name)->getDefinitionLoc()))
        Guards.push_back(Defined.File->conditionals().guardBetween(
            Defined.Offset, Defined.File == At.File ? At.Offset : ~0U));
    R.Result.Expansions.push_back(
        {At, Rest[Length - 1].end(), Call->Lines,
         R.Request.MacrosAreFixed ? "" : conjunction(Guards)});
  }

  void attribute(Position At, const Outline::Pragma &P,
                 clang::SourceLocation Location) {
    MacroExpander Expander = Macros.expanderAt(At);
    const auto Parsed = parseAttributeDirective(toTokens(P.Words), Expander);
    if (const auto *Fault = std::get_if<Finding>(&Parsed))
      return R.Result.Findings.push_back({At.File, *Fault});
    push(Lexeme::AttributePragma, Location, R.AttributePragmas.size());
    R.AttributePragmas.emplace_back(At, std::get<AttributeDirective>(Parsed));
  }

  void push(Lexeme::Role What, clang::SourceLocation Location, size_t Index) {
    R.Stream.push_back({tok::unknown, What, Location, {}});
    R.Stream.back().Index = Index;
  }

  /// Whether the tokens so far call for exactly one statement.
  bool expectsBody() const {
    auto Last = R.Stream.rbegin();
    if (Last == R.Stream.rend() || Last->What == Lexeme::Offload)
      return Last != R.Stream.rend();
    if (Last->Kind != tok::annot_pragma_openmp_end)
      return llvm::is_contained({tok::r_paren, tok::kw_else, tok::kw_do},
                                Last->Kind);
    while (Last->Kind != tok::annot_pragma_openmp)
      ++Last;
    return llvm::is_contained({"parallel", "single", "master", "critical",
                               "task", "section", "ordered"},
                              std::prev(Last)->word());
  }

  void directive(Position At, const Outline::Pragma &P,
                 clang::SourceLocation Location) {
    Sighting S{At, P.End};
    MacroExpander Expander = Macros.expanderAt(At);
    auto Parsed = parseDirective(toTokens(P.Words), Expander);
    if (auto *Fault = std::get_if<Finding>(&Parsed)) {
      S.Failure = std::move(*Fault);
      // Another configuration may define what is missing in this one.
      for (const RawToken &T : P.Words)
        S.D.SyntaxMacros.push_back(T.Text.str());
    } else
      S.D = std::get<Directive>(std::move(Parsed));
    const bool IsBody = expectsBody();
    const bool Governs = P.name() == "offload" || IsBody;
    S.NeedsBraces =
        IsBody || (!R.Stream.empty() && R.Stream.back().Kind == tok::colon);

    std::string Probe = "if (0) {";
    auto Add = [&](const Reference &Ref) {
      Probe += "{(void)(" + Ref.prefix(Ref.leadingIndices()) + ");}";
    };
    for (const Item &I : S.D.Items) {
      Add(I.Ref);
      if (I.Mods.Into)
        Add(*I.Mods.Into);
    }
    inject(Probe + (Governs ? "} else" : "} else ;"), Location);

    R.Probes[Location] = R.Result.Sightings.size();
    R.SightingLexemes.push_back(R.Stream.size());
    push(Governs ? Lexeme::Offload : Lexeme::Standalone, Location,
         R.Result.Sightings.size());
    R.Result.Sightings.push_back(std::move(S));
  }

  void inject(const std::string &Code, clang::SourceLocation Location) {
    const std::vector<RawToken> Raw = lexRaw(Code);
    auto Tokens = std::make_unique<clang::Token[]>(Raw.size());
    for (auto [I, From] : llvm::enumerate(Raw)) {
      clang::Token &T = Tokens[I];
      T.startToken();
      T.setKind(From.Kind);
      T.setLocation(Location);
      if (From.isWord()) {
        T.setIdentifierInfo(R.PP->getIdentifierInfo(From.Text));
        T.setKind(T.getIdentifierInfo()->getTokenID());
      } else if (From.is("0")) {
        // Every probe has one, and a scratch location for each is slow.
        T.setLiteralData("0");
        T.setLength(1);
      } else if (T.isLiteral()) {
        R.PP->CreateString(From.Text, T, Location, Location);
      }
    }
    // Reinjected tokens pass the token watcher by.
    R.PP->EnterTokenStream(std::move(Tokens), Raw.size(),
                           /*DisableMacroExpansion=*/false,
                           /*IsReinject=*/true);
  }

  Recording &R;
  MacroTable Macros;
};

} // namespace

void installPragmaHandlers(Recording &R) {
  for (const char *Name :
       {"offload", "offload_transfer", "offload_wait", "offload_attribute"})
    R.PP->AddPragmaHandler(new Handler(Name, R));
}

} // namespace leo
