#include "Fortran/Results.h"
#include "Emit/Rewrite.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace leo::fortran {
namespace {

bool isError(const Finding &F) { return severityOf(F.Id) == Severity::Error; }

/// One version for all, or two that a macro tells apart.
std::optional<Version> choose(ArrayRef<const Version *> All) {
  auto Same = [](const Version *A, const Version *B) {
    return A->Text == B->Text && A->Elsewhere == B->Elsewhere;
  };
  // A directive in an include may end in a different place each time.
  if (all_of(All, [&](const Version *V) { return V->Text == All[0]->Text; })) {
    std::map<std::pair<const File *, unsigned>, std::string> Ends;
    Version Merged{All[0]->Text};
    bool Agree = true;
    for (const Version *V : All)
      for (const Insertion &I : V->Elsewhere)
        if (const auto [Known, IsNew] = Ends.insert({{I.In, I.Offset}, I.Text});
            IsNew)
          Merged.Elsewhere.push_back(I);
        else
          Agree &= Known->second == I.Text;
    if (Agree)
      return Merged;
  }
  for (const Version *Pinned : All)
    for (const auto &[Name, Value] : Pinned->In->Pins) {
      const Version *Sides[2] = {};
      if (!all_of(All,
                  [&](const Version *V) {
                    const auto Pin = V->In->Pins.find(Name);
                    const Version *&Side =
                        Sides[Pin != V->In->Pins.end() && Pin->second == Value];
                    return Same(Side = Side ? Side : V, V);
                  }) ||
          !Sides[0] || !Sides[1])
        continue;
      const std::string Test = !Value ? "!defined(" + Name + ")"
                               : *Value == 1
                                   ? "defined(" + Name + ")"
                                   : Name + " == " + std::to_string(*Value);
      Version Merged{"#if " + Test + "\n" + Sides[1]->Text + "#else\n" +
                     Sides[0]->Text + "#endif\n"};
      for (const bool Holds : {true, false})
        for (Insertion I : Sides[Holds]->Elsewhere) {
          I.Text = guarded(Holds ? Test : "!(" + Test + ")", I.Text);
          Merged.Elsewhere.push_back(std::move(I));
        }
      return Merged;
    }
  return std::nullopt;
}

class Collector {
public:
  Collector(const Job &J, Library &Sources, Rewriting &Out)
      : J(J), Sources(Sources), Out(Out) {}

  Translation run() {
    Out.finish();
    const std::vector<const File *> Files = Sources.all();
    for (const File *F : Files) {
      for (const Finding &Each : Out.Findings[F])
        if (isError(Each))
          refuse(*F, F->lineStart(Each.Offset), Each);
      for (const auto &[Offset, D] : F->Directives)
        settle(*F, D);
    }
    for (const Insertion &I : Ends) {
      const bool Unended =
          I.Offset == I.In->Original.size() && !I.In->Original.ends_with('\n');
      Out.Edits[I.In].insert(
          Out.Edits[I.In].begin(),
          {I.Offset, I.Offset, (Unended ? "\n" : "") + I.Text});
    }
    for (const File *F : Files)
      apply(*F);
    for (const Unit &U : J.Opts.ForBuild ? ArrayRef(J.Units) : ArrayRef<Unit>())
      if (const File *Main = Sources.open(U.File, {});
          Main && !Result.Files.empty()) {
        TranslatedFile Whole{Main->Path, {U.File}, Main->Original};
        std::vector<const File *> Open;
        writeIn(*Main, U, Whole.Text, Open);
        for (const TranslatedFile &Each : Result.Files)
          append_range(Whole.Sites, Each.Sites);
        Result.Files = {std::move(Whole)};
      }
    return std::move(Result);
  }

private:
  void refuse(const File &F, unsigned Offset, const Finding &Why) {
    const std::string Line = errorLine(Why);
    if (!StringRef(F.Original)
             .take_front(Offset)
             .rtrim()
             .ends_with(StringRef(Line).rtrim()))
      Out.Edits[&F].push_back({Offset, Offset, Line});
  }

  void settle(const File &F, const DirectiveLines &D) {
    const std::vector<Version> &All = Out.Versions[{&F, D.Begin}];
    const Arm *Inside = F.conditionals().armAt(D.Begin);
    if (All.empty() && (!D.isLeo() || J.Opts.ForBuild))
      return;
    if (All.empty() && Inside && Inside->Dead)
      return void(Out.Findings[&F].insert({Diag::DisabledDirective, D.At}));

    // A configuration that the translator made up may simply not compile.
    auto IsMadeUp = [](const Version &V) {
      return *V.In != Configuration() &&
             any_of(V.Findings, [](const Finding &Each) {
               return Each.Id == Diag::Unparsed ||
                      Each.Id == Diag::UnknownItem ||
                      Each.Id == Diag::FortranPlacement;
             });
    };
    const bool AnyWorks =
        any_of(All, [](const Version &V) { return !V.failed(); });
    std::vector<const Version *> Kept;
    std::vector<Finding> Found;
    for (const Version &V : All)
      if (!AnyWorks || !IsMadeUp(V)) {
        Kept.push_back(&V);
        if (none_of(Found, isError))
          append_range(Found, V.Findings);
      }
    std::optional<Version> Chosen;
    if (All.empty())
      Found.push_back({Out.NeverIncluded.contains(&F) ? Diag::FortranInclude
                                                      : Diag::UnreachedArm,
                       D.At});
    else if (none_of(Found, isError) && !(Chosen = choose(Kept)))
      Found.push_back({Diag::ConflictingTranslations, D.At});
    Out.Findings[&F].insert(Found.begin(), Found.end());

    const std::string Before =
        StringRef(F.Original).slice(D.Begin, D.End).rtrim().str();
    Site Entry{D.name().str(), F.lineOfOriginal(D.At), Site::Failed, Before,
               Before};
    if (Chosen) {
      Out.Edits[&F].push_back({D.Begin, D.End, D.Comments + Chosen->Text});
      Ends.insert(Chosen->Elsewhere.begin(), Chosen->Elsewhere.end());
      Entry.Outcome = Found.empty() ? Site::Translated : Site::Warned;
      Entry.After = StringRef(Chosen->Text).rtrim();
    } else {
      refuse(F, D.Begin, *find_if(Found, isError));
    }
    if (D.What != DirectiveLines::OptionsEnd &&
        D.What < DirectiveLines::ParallelDo)
      Sites[&F].push_back(std::move(Entry));
  }

  void apply(const File &F) {
    std::vector<Edit> &Edits = Out.Edits[&F];
    stable_sort(Edits, [](const Edit &A, const Edit &B) {
      return std::tie(A.Begin, A.End) < std::tie(B.Begin, B.End);
    });
    Edits.erase(unique(Edits), Edits.end());
    const EditedText &Text =
        Texts.try_emplace(&F, F.Original, Edits).first->second;
    std::vector<Finding> InOrder(Out.Findings[&F].begin(),
                                 Out.Findings[&F].end());
    stable_sort(InOrder, [](const Finding &A, const Finding &B) {
      return A.Offset < B.Offset;
    });
    for (const Finding &Each : InOrder)
      Result.Diagnostics.push_back(F.place(Each));
    if (!Edits.empty() || !Sites[&F].empty())
      Result.Files.push_back({F.Path,
                              {F.Path},
                              F.asSaved(F.Original),
                              F.asSaved(Text.text()),
                              Sites[&F]});
  }

  /// Flang has no virtual file system, so it is given one text, in which #line
  /// keeps the user's line numbers.
  void writeIn(const File &F, const Unit &U, std::string &To,
               std::vector<const File *> &Open) {
    const EditedText &Edited =
        Texts.try_emplace(&F, F.Original, std::vector<Edit>()).first->second;
    const StringRef Text = Edited.text();
    Open.push_back(&F);
    unsigned Expected = 0;
    bool Continues = false;
    for (size_t At = F.lineStart(0), End = 0; At < Text.size(); At = End) {
      End = std::min(Text.find('\n', At), Text.size() - 1) + 1;
      const StringRef Line = Text.slice(At, End).rtrim("\r\n");
      const unsigned Offset = Edited.originalOffset(At),
                     Wanted = F.lineOfOriginal(Offset);
      const bool IsContinuation = Continues ||
                                  Line.ltrim().starts_with("!$omp&") ||
                                  Line.starts_with("     &");
      if (Wanted != Expected && !IsContinuation) {
        To += "#line " + std::to_string(Wanted) + " \"" + F.Path + "\"\n";
        Expected = Wanted;
      }
      ++Expected;
      Continues = Line.ends_with("&") || Line.ends_with("\\");
      const auto Name = F.Includes.find(Offset);
      const File *Included = Name != F.Includes.end() &&
                                     F.lineAt(Offset).starts_with(Line) &&
                                     !Line.empty()
                                 ? Sources.include(Name->second, F, U)
                                 : nullptr;
      if (Included && Included->Owned && !is_contained(Open, Included)) {
        writeIn(*Included, U, To, Open);
        Expected = 0;
      } else {
        To += Line.str() + "\n";
      }
      // A #line in an arm that was skipped has had no effect.
      if (Line.ltrim().starts_with("#") && Line.ltrim("# \t").starts_with("e"))
        Expected = 0;
    }
    Open.pop_back();
  }

  const Job &J;
  Library &Sources;
  Rewriting &Out;
  std::set<Insertion> Ends;
  std::map<const File *, std::vector<Site>> Sites;
  std::map<const File *, EditedText> Texts;
  Translation Result;
};

} // namespace

Translation collectResults(const Job &J, Library &Sources, Rewriting &Out) {
  return Collector(J, Sources, Out).run();
}

} // namespace leo::fortran
