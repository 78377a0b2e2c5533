// Rewrites what says which code and data the device has.

#include "Fortran/Layout.h"
#include "Fortran/Rewriting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace leo::fortran {
namespace {

class Marker {
public:
  Marker(Parse &P, Rewriting &Out) : P(P), Out(Out) {}

  void run() {
    std::vector<unsigned> Opened;
    for (const Flat::Met &M : P.Text.Directives) {
      if (!M.D->isLeo() || M.D->isExecutable())
        continue;
      Current = {};
      At = M.D->At;
      if (!P.Seen.Parsed) {
        Current.Findings.push_back(P.whyUnparsed(At));
      } else if (M.D->What == DirectiveLines::Attributes) {
        attributes(M);
      } else if (M.D->What == DirectiveLines::Options) {
        const bool Stops = any_of(M.D->Tokens, [](const Token &T) {
          return StringRef(T.Text).equals_insensitive("none");
        });
        Opened.push_back(Stops ? 0 : M.Line);
      } else if (!Opened.empty()) {
        if (Opened.back())
          markAll({Opened.back(), M.Line});
        Opened.pop_back();
      }
      Out.add(P, M, std::move(Current));
    }
    // With no end, the option lasts as long as its program unit.
    for (const unsigned Line : Opened)
      if (const Scope *In = P.scopeAt(Line); Line)
        markAll({Line, In ? In->Extent.Last : ~0U});
    if (P.Source->Icc.MarkEverything)
      markAll({1, ~0U});
    for (const Flat::DeviceTest &T : P.Text.DeviceTests)
      deviceTest(T);
  }

private:
  void markProcedure(const Scope &S) {
    // A procedure that offloads runs on the host.
    if (S.What == Scope::Procedure &&
        none_of(P.Text.Directives, [&](const Flat::Met &M) {
          return M.D->isExecutable() && S.Extent.holds(M.Line);
        }))
      Out.declare(P, S, Rewriting::AfterImplicit, "!$omp declare target");
  }

  void markStatics(const Scope &In, ArrayRef<std::string> Names) {
    if (!Names.empty())
      Out.declare(P, In, Rewriting::AfterDeclarations,
                  "!$omp declare target(" + join(Names, ", ") + ")");
  }

  void markCommon(const Scope &In, const std::string &Block) {
    if (Block.empty())
      return Current.Findings.push_back(
          {Diag::UnsupportedItem,
           At,
           {"OpenMP cannot put blank COMMON on the device"}});
    Out.MarkedStatics.emplace("/", Block);
    markStatics(In, "/" + Block + "/");
  }

  /// A local variable needs no mark: each call of its procedure has its own.
  void markVariable(const Scope &In, unsigned Number,
                    std::vector<std::string> &Names) {
    const Entity &E = P.Seen.Entities[Number];
    if (E.What != Entity::Variable || E.IsThreadPrivate ||
        In.What == Scope::Interface || E.Where == Entity::Local ||
        E.Where == Entity::Dummy || !P.Marked.insert(Number).second)
      return;
    if (E.Where == Entity::InCommon)
      return markCommon(In, E.Owner);
    Out.MarkedStatics.emplace(E.Owner, E.Name);
    Names.push_back(E.Name);
  }

  void markAll(Lines Extent) {
    for (const Scope &S : P.Seen.Scopes) {
      if (Extent.holds(S.Extent.First))
        markProcedure(S);
      std::vector<std::string> Names;
      for (const auto &[Name, Number] : S.Own)
        if (Extent.holds(P.Seen.Entities[Number].Declared))
          markVariable(S, Number, Names);
      markStatics(S, Names);
    }
  }

  void attributes(const Flat::Met &M) {
    // Just before a procedure's first line, it belongs to that procedure.
    const unsigned Code = P.Text.nextCode(M.Line);
    const Scope *In = P.scopeAt(Code);
    if (!In || In->Extent.First != Code)
      In = P.scopeAt(M.Line);
    const TokenList &Tokens = M.D->Tokens;
    auto T = find_if(Tokens, [](const Token &Each) { return Each.is("::"); });
    if (T == Tokens.end())
      return Current.Findings.push_back(
          {Diag::MalformedDirective,
           At,
           {"expected '::' and a list of names"}});
    if (!In)
      return Current.Findings.push_back(
          {Diag::MisplacedDirective, At, {"no procedure follows it"}});
    std::vector<std::string> Names;
    for (; T != Tokens.end(); ++T) {
      if (!T->isWord())
        continue;
      const std::string Name = StringRef(T->Text).lower();
      if (std::next(T) != Tokens.end() && std::next(T)->is("/")) {
        if (In->Commons.contains(Name))
          markCommon(*In, Name);
        continue;
      }
      for (const Scope &S : P.Seen.Scopes)
        if (S.Name == Name && (S.Extent.holds(In->Extent.First) ||
                               In->Extent.holds(S.Extent.First)))
          markProcedure(S);
      if (const auto Own = In->Own.find(Name); Own != In->Own.end())
        markVariable(*In, Own->second, Names);
    }
    markStatics(*In, Names);
  }

  /// Flang's two passes have the same macros, so the test is made at run time.
  void deviceTest(const Flat::DeviceTest &T) {
    const File &In = *T.In;
    if (!T.FirstIsDevice || !P.executableAt(T.Line)) {
      Out.Findings[&In].insert({Diag::FortranDeviceTest, T.Group->begin()});
      return;
    }
    auto Replace = [&](ArrayRef<RawToken> Line, const std::string &Statement) {
      Layout Text(In, In.lineEnd(T.Group->begin()));
      Text.code(Statement);
      Out.Edits[&In].push_back({In.lineStart(Line.front().Offset),
                                In.lineEnd(Line.back().Offset), Text.take()});
    };
    Replace(T.Group->Arms[0]->Head, *T.FirstIsDevice
                                        ? "if (leo_on_device()) then"
                                        : "if (.not. leo_on_device()) then");
    if (T.Group->hasElse())
      Replace(T.Group->Arms[1]->Head, "else");
    Replace(T.Group->Close, "end if");
    Out.useRuntime(P, T.Line);
  }

  Parse &P;
  Rewriting &Out;
  Version Current;
  unsigned At = 0;
};

} // namespace

void rewriteMarks(Parse &P, Rewriting &Out) { Marker(P, Out).run(); }

} // namespace leo::fortran
