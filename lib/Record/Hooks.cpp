// Follows the preprocessor: which files and #if arms it reads, and the tokens
// that it hands to the parser.

#include "Record/Pragmas.h"
#include "clang/Lex/Preprocessor.h"

namespace leo {
namespace {

using clang::SourceLocation;
namespace tok = clang::tok;

class Hooks : public clang::PPCallbacks {
public:
  explicit Hooks(Recording &R) : R(R), Sources(R.PP->getSourceManager()) {}

  void onToken(const clang::Token &T) {
    if (!InUserFile || T.is(tok::eof) ||
        (T.isAnnotation() &&
         !T.isOneOf(tok::annot_pragma_openmp, tok::annot_pragma_openmp_end)))
      return;
    Lexeme L{T.getKind(), Lexeme::Code, T.getLocation(), {}};
    L.Word = T.isAnnotation() ? nullptr : T.getIdentifierInfo();
    // In a configuration that leaves the macro undefined, its name is a token.
    if (T.is(tok::identifier) && AttributeMacros.contains(L.Word))
      L.What = Lexeme::Attribute;
    R.Stream.push_back(L);
  }

private:
  void InclusionDirective(SourceLocation Hash, const clang::Token &,
                          llvm::StringRef, bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef Entry, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind Kind) override {
    if (!Entry)
      return;
    const SourceFile *File = nullptr;
    if (!clang::SrcMgr::isSystem(Kind)) {
      llvm::SmallString<256> Path = Entry->getName();
      Sources.getFileManager().makeAbsolutePath(Path);
      if ((File = R.Request.Load(Path))) {
        R.Result.Aliases.emplace(File, Path.str());
        if (Loaded.try_emplace(&Entry->getFileEntry(), File).second &&
            File != R.Request.Main)
          Sources.overrideFileContents(*Entry,
                                       llvm::MemoryBuffer::getMemBufferCopy(
                                           mask(*File, R.Request.Config)));
      }
    }
    if (const Position At = R.begin(Hash))
      R.Result.Inclusions.push_back({At, File});
  }

  bool FileNotFound(llvm::StringRef Name) override {
    R.Result.MissingHeaders.push_back(Name.str());
    return true;
  }

  void LexedFileChanged(clang::FileID Id, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        SourceLocation) override {
    const SourceFile *File = Id == Sources.getMainFileID()
                                 ? R.Request.Main
                                 : Loaded.lookup(Sources.getFileEntryForID(Id));
    InUserFile = File;
    if (!File || Reason != LexedFileChangeReason::EnterFile)
      return;
    R.Files[Id] = File;
    if (!R.Result.Files.try_emplace(File, R.begin(Sources.getIncludeLoc(Id)))
             .second)
      return;
    for (const Outline::Define &D : File->outline().Defines)
      if (const Arm *A = Position{File, D.begin()}.arm();
          A && (A->Parent || !A->Group->DefinesItsMacro))
        R.Result.Definitions.emplace(D.name(), Position{File, D.begin()});
    // A macro marks its declarations if any of its definitions would, which
    // spares a parse for each definition.
    for (const Outline::Attribute &A : File->outline().Attributes)
      if (A.InMacro && A.Begin && File->conditionals().armAt(A.Begin))
        for (const Outline::Define &D : File->outline().Defines)
          if (D.begin() < A.Begin && A.Begin < D.end() &&
              llvm::none_of(
                  D.body(),
                  [](const RawToken &T) { return T.is(";") || T.is("{"); }))
            AttributeMacros.insert(R.PP->getIdentifierInfo(D.name()));
  }

  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &,
                    clang::SourceRange, const clang::MacroArgs *) override {
    const clang::IdentifierInfo *Word = Name.getIdentifierInfo();
    if (InUserFile && AttributeMacros.contains(Word) &&
        !R.PP->isParsingIfOrElifDirective())
      R.Stream.push_back(
          {tok::unknown, Lexeme::Attribute, Name.getLocation(), {}});
  }

  void enter(SourceLocation Directive, bool Holds) {
    const Position At = R.begin(Directive);
    const Arm *A =
        At ? At.File->conditionals().armHeadedAt(At.Offset) : nullptr;
    if (!A)
      return;
    if (A == A->Group->Arms.front().get() && A->Head[1].Offset == At.Offset)
      Decided.erase(A->Group);
    if (Holds && Decided.insert(A->Group).second)
      R.Result.Taken.insert(A);
  }

  using Definition = const clang::MacroDefinition &;
  void If(SourceLocation L, clang::SourceRange, ConditionValueKind V) override {
    enter(L, V == CVK_True);
  }
  void Elif(SourceLocation L, clang::SourceRange, ConditionValueKind V,
            SourceLocation) override {
    enter(L, V == CVK_True);
  }
  void Ifdef(SourceLocation L, const clang::Token &, Definition D) override {
    enter(L, bool(D));
  }
  void Ifndef(SourceLocation L, const clang::Token &, Definition D) override {
    enter(L, !D);
  }
  using PPCallbacks::Elifdef, PPCallbacks::Elifndef;
  void Elifdef(SourceLocation L, const clang::Token &, Definition D) override {
    enter(L, bool(D));
  }
  void Elifndef(SourceLocation L, const clang::Token &, Definition D) override {
    enter(L, !D);
  }
  void Else(SourceLocation L, SourceLocation) override { enter(L, true); }
  void Endif(SourceLocation L, SourceLocation) override { enter(L, true); }

  Recording &R;
  clang::SourceManager &Sources;
  bool InUserFile = false;
  llvm::DenseMap<const clang::FileEntry *, const SourceFile *> Loaded;
  llvm::DenseSet<const ArmGroup *> Decided;
  llvm::DenseSet<const clang::IdentifierInfo *> AttributeMacros = {
      R.PP->getIdentifierInfo(AttributeMacro),
      R.PP->getIdentifierInfo("TARGET_ATTRIBUTE")};
};

} // namespace

void installHooks(Recording &R) {
  auto Own = std::make_unique<Hooks>(R);
  R.PP->setTokenWatcher(
      [H = Own.get()](const clang::Token &T) { H->onToken(T); });
  R.PP->addPPCallbacks(std::move(Own));
  R.Stream.reserve(R.Request.Main->tokens().size());
  R.Result.Sightings.reserve(R.Request.Main->outline().Pragmas.size());
  installPragmaHandlers(R);
}

void recordMacroValues(Recording &R) {
  auto Find = [&](llvm::StringRef Name) {
    return R.PP->getMacroInfo(R.PP->getIdentifierInfo(Name));
  };
  for (const auto &[File, Includer] : R.Result.Files)
    for (const auto &Group : File->conditionals().groups())
      for (const auto &A : Group->Arms)
        for (const RawToken &T : A->condition()) {
          const clang::MacroInfo *M = T.isWord() ? Find(T.Text) : nullptr;
          if (!M)
            continue;
          long &Value = R.Result.Values[T.Text] = 1;
          for (int Hops = 0; M && M->getNumTokens() == 1 && Hops < 8; ++Hops) {
            const std::string Body = R.PP->getSpelling(M->tokens().front());
            M = llvm::StringRef(Body).rtrim("uUlL").getAsInteger(0, Value)
                    ? Find(Body)
                    : nullptr;
          }
        }
}

} // namespace leo
