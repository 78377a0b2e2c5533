// Decides what to parse, in which order and in which configurations.

#include "Fortran/Results.h"
#include "Translate/Solver.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace leo::fortran {
namespace {

constexpr size_t MaxConfigurations = 24;

bool holdsWork(const File &F) {
  static const Regex Abort("call +abort *\\( *[^ )]", Regex::IgnoreCase);
  const StringRef Text = F.Original;
  return any_of(F.Directives,
                [](const auto &Entry) {
                  return Entry.second.What < DirectiveLines::ParallelDo;
                }) ||
         any_of(DeviceMacros,
                [&](StringRef Name) {
                  return StringRef(F.text()).contains(Name);
                }) ||
         (Text.contains_insensitive("abort") && Abort.match(Text));
}

/// The names that follow a %.
void addComponents(StringRef Text, std::set<std::string> &Words) {
  for (size_t At = 0; (At = Text.find('%', At)) != Text.npos;)
    Words.insert(Text.substr(++At)
                     .ltrim()
                     .take_while([](char C) { return isAlnum(C) || C == '_'; })
                     .lower());
}

std::string withoutStatements(StringRef Text, const Program &Seen) {
  SmallVector<StringRef, 0> All;
  Text.split(All, '\n');
  for (const Executable &E : Seen.Executables)
    for (unsigned Line = std::max(E.Extent.First, 1U); Line <= E.Extent.Last;
         ++Line)
      All[Line - 1] = "";
  return join(All, "\n");
}

class Translator {
public:
  explicit Translator(const Job &J) : J(J), Sources(J), Out(J.Opts) {}

  Translation run() {
    for (const Unit &U : J.Units)
      if (const File *F = U.IsInclude ? nullptr : open(U)) {
        Included.insert_range(drop_begin(reach(*F, U)));
        for (const std::string &Name : F->Modules)
          Definitions.emplace(Name, &U);
      }
    for (const Unit &U : J.Units)
      if (const File *F = open(U); F && strips(U))
        strip(*F, U);
    for (const Unit &U : J.Units)
      if (const File *F = open(U);
          F && !U.IsInclude && !Included.contains(F) && needsWork(*F, U))
        visit(U);
    for (const Unit &U : J.Units)
      if (const File *F = open(U); U.IsInclude && !Included.contains(F))
        Out.NeverIncluded.insert(F);
    return collectResults(J, Sources, Out);
  }

private:
  const File *open(const Unit &U) {
    return Sources.open(U.File, {U.IsFixed, U.Columns});
  }

  bool strips(const Unit &U) const { return J.Opts.Strip || U.Icc.NoOffload; }

  /// F and all that it includes, in any arm.
  std::vector<const File *> reach(const File &F, const Unit &U) {
    std::vector<const File *> All = {&F};
    for (size_t I = 0; I < All.size(); ++I)
      for (const auto &[Offset, Name] : All[I]->Includes)
        if (const File *Found = Sources.include(Name, *All[I], U);
            Found && !is_contained(All, Found))
          All.push_back(Found);
    return All;
  }

  bool needsWork(const File &F, const Unit &U) {
    return U.Icc.MarkEverything || any_of(reach(F, U), [&](const File *Each) {
             const auto [Known, IsNew] = HasWork.try_emplace(Each);
             return Known->second = IsNew ? holdsWork(*Each) : Known->second;
           });
  }

  void strip(const File &Main, const Unit &U) {
    static const Configuration Any;
    for (const File *F : reach(Main, U))
      for (const auto &[Offset, D] : F->Directives) {
        if (!D.isLeo())
          continue;
        Version V{.In = &Any};
        if (any_of(D.Tokens, [](const Token &T) {
              return StringRef(T.Text).equals_insensitive("into");
            }))
          V.Findings.push_back(
              {Diag::StripChangesMeaning, D.At, {"'into' copies nothing"}});
        if (D.IsInterrupted)
          V.Findings.push_back(
              {Diag::MalformedDirective,
               D.At,
               {"a preprocessor line interrupts this directive"}});
        Out.Versions[{F, Offset}] = {std::move(V)};
      }
  }

  /// Parses the modules that a unit uses, which leaves their module files.
  void visit(const Unit &U) {
    if (!Visited.insert(&U).second)
      return;
    const File &Main = *open(U);
    auto Nearness = [&](const Unit *Other) {
      return std::ranges::mismatch(Other->File, U.File).in1 -
             Other->File.begin();
    };
    std::vector<std::string> Folders = {J.Scratch + "/" +
                                        std::to_string(Visited.size())};
    for (const File *F : reach(Main, U))
      for (const std::string &Name : F->Uses) {
        const Unit *Nearest = nullptr;
        for (const auto &[Key, Other] :
             make_range(Definitions.equal_range(Name)))
          if (!Nearest || Other == &U ||
              (Nearest != &U && Nearness(Other) > Nearness(Nearest)))
            Nearest = Other;
        if (!Nearest)
          continue;
        visit(*Nearest);
        for (const std::string &Folder : ModuleFolders[Nearest])
          if (!is_contained(Folders, Folder))
            Folders.push_back(Folder);
      }
    ModuleFolders[&U] = Folders;
    append_range(Folders, U.Folders);

    std::vector<Parse *> Own = {&parse(U, {}, Folders)};
    if (!needsWork(Main, U))
      return;
    // The modules of other configurations must not replace the usual ones.
    Folders.insert(Folders.begin(), J.Scratch + "/other");
    if (!J.Opts.ForBuild && !strips(U))
      explore(U, Own, Folders);
    for (Parse *P : Own) {
      if (!strips(U))
        rewriteMarks(*P, Out);
      rewriteOpenMP(*P, Out);
      for (const Flat::Met &M : P->Text.Directives)
        if (M.D->What == DirectiveLines::OpenACC)
          Out.add(*P, M, rewriteOpenACC(*P, M, Out));
    }
    if (!strips(U))
      rewriteOffloads(std::vector<const Parse *>(Own.begin(), Own.end()), Out);
  }

  /// Parses the unit again until each arm that could matter has been taken.
  void explore(const Unit &U, std::vector<Parse *> &Own,
               ArrayRef<std::string> Folders) {
    using Path = std::vector<const Arm *>;
    std::vector<Path> Wanted;
    std::vector<std::pair<const File *, Path>> Files = {{open(U), {}}};
    for (size_t I = 0; I < Files.size(); ++I) {
      const auto [F, Outer] = Files[I];
      auto PathTo = [&](const Arm *A) {
        Path Arms = Outer;
        for (; A; A = A->Parent)
          Arms.insert(Arms.begin() + ptrdiff_t(Outer.size()), A);
        return Arms;
      };
      for (const auto &[Offset, Name] : F->Includes)
        if (const File *Found = Sources.include(Name, *F, U);
            Found && !is_contained(make_first_range(Files), Found))
          Files.emplace_back(Found, PathTo(F->conditionals().armAt(Offset)));
      for (const auto &[Offset, D] : F->Directives)
        if (!D.isPlainOpenMP())
          Wanted.push_back(PathTo(F->conditionals().armAt(Offset)));
    }
    for (const auto &[F, Outer] : Files) {
      const bool MayMatter =
          holdsWork(*F) || any_of(F->tokens(), [](const RawToken &T) {
            return T.Text.equals_insensitive("alloc_if") ||
                   T.Text.equals_insensitive("free_if");
          });
      for (const auto &Group : F->conditionals().groups())
        for (const auto &A : Group->Arms) {
          Path Arms = Outer;
          for (const Arm *Each = A.get(); Each; Each = Each->Parent)
            Arms.insert(Arms.begin() + ptrdiff_t(Outer.size()), Each);
          if (MayMatter && !Group->DefinesItsMacro)
            Wanted.push_back(std::move(Arms));
        }
    }
    for (const Path &Arms : Wanted) {
      auto Takes = [&](const Parse *P) {
        return all_of(Arms,
                      [&](const Arm *A) { return P->Text.Taken.contains(A); });
      };
      if (Own.size() == MaxConfigurations || any_of(Own, Takes) ||
          any_of(Arms, [](const Arm *A) { return A->Dead; }))
        continue;
      Solver Choice(Own[0]->Text.Values);
      if (!Choice.require(Arms))
        Choice.insist(Arms);
      const Configuration Chosen = Choice.configuration();
      if (none_of(Own, [&](const Parse *P) { return P->Chosen == Chosen; }))
        Own.push_back(&parse(U, Chosen, Folders));
    }
  }

  Parse &parse(const Unit &U, const Configuration &Chosen,
               ArrayRef<std::string> Folders) {
    Parse &P = Parses.emplace_back(
        Parse{&U, Chosen, flatten(*open(U), U, Chosen, Sources, J.Opts), {}});
    Request R{J.Scratch + "/unit", U.IsFixed, U.Columns, Folders, P.Text.Words};
    addComponents(P.Text.Text, R.Words);
    for (const Flat::Met &M : P.Text.Directives)
      if (M.D->isSite())
        R.Sites.insert(M.Line);

    P.Seen = read(R, P.Text.Text);
    // Flang writes no module for a file with errors, so try its declarations.
    if (!P.Seen.Errors.empty() && Chosen == Configuration() &&
        !J.Opts.ForBuild && any_of(P.Seen.Scopes, [](const Scope &S) {
          return S.What == Scope::Module;
        }))
      read(R, withoutStatements(P.Text.Text, P.Seen));
    P.Text.Text = {};
    return P;
  }

  Program read(const Request &R, StringRef Text) const {
    Program Seen;
    auto Fail = [&](const std::string &Why) {
      Program Failed{.Errors = std::move(Seen.Errors)};
      Failed.Errors.emplace_back(0, Why);
      return Failed;
    };
    auto *Read = reinterpret_cast<decltype(&leoReadFortran)>(
        sys::DynamicLibrary::getPermanentLibrary(J.FlangLibrary.c_str())
            .getAddressOfSymbol("leoReadFortran"));
    if (!Read)
      return Fail("this leo2omp was built without Flang");
    if (const std::error_code Failure =
            sys::fs::create_directories(R.ModuleFolders[0]))
      return Fail(Failure.message());
    if (Error E = writeToOutput(R.Path, [&](raw_ostream &File) {
          File << Text;
          return Error::success();
        }))
      return Fail(toString(std::move(E)));
    CrashRecoveryContext::Enable();
    if (!CrashRecoveryContext().RunSafely([&] { Read(R, Seen); }))
      return Fail("Flang crashed");
    return Seen;
  }

  const Job &J;
  Library Sources;
  Rewriting Out;
  std::deque<Parse> Parses;
  std::multimap<std::string, const Unit *> Definitions;
  std::map<const Unit *, std::vector<std::string>> ModuleFolders;
  std::map<const File *, bool> HasWork;
  std::set<const Unit *> Visited;
  DenseSet<const File *> Included;
};

} // namespace

Translation translate(const Job &J) { return Translator(J).run(); }

} // namespace leo::fortran
