#include "Translate/Results.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

std::vector<Site> sitesOf(const SourceFile &File, Rewrite &R,
                          const EditedText &Result) {
  std::map<unsigned, Severity> Worst;
  for (const Finding &F : R.Findings)
    Worst[F.Offset] = std::max(Worst[F.Offset], severityOf(F.Id));
  llvm::stable_sort(R.Constructs, [](const auto &A, const auto &B) {
    return A.Begin < B.Begin;
  });
  std::vector<Site> Sites;
  for (const Rewrite::Construct &C : R.Constructs) {
    Severity Level = C.Failed ? Severity::Error : Severity::Remark;
    for (auto F = Worst.lower_bound(C.Begin);
         F != Worst.end() && F->first <= C.End; ++F)
      Level = std::max(Level, F->second);
    const unsigned Begin = File.lineStart(C.Begin), End = File.lineEnd(C.End);
    auto Slice = [](llvm::StringRef Text, unsigned From, unsigned To) {
      return Text.slice(From, To).rtrim().str();
    };
    Sites.push_back({C.Name, File.lineOf(C.Begin), Site::Result(Level),
                     Slice(File.text(), Begin, End),
                     Slice(Result.text(), Result.editedStart(Begin),
                           Result.editedOffset(End)),
                     C.Gpu, C.InTeams});
  }
  return Sites;
}

} // namespace

Translation collectResults(llvm::ArrayRef<ParsedUnit> Units,
                           llvm::ArrayRef<SourceFile *> Files, Rewrites &Out,
                           const Options &Opts) {
  Translation T;
  std::map<const SourceFile *, std::set<std::string>> Aliases;
  for (const ParsedUnit &U : Units) {
    if (U.Failed)
      T.Diagnostics.push_back({Diag::ParserFailed, U.Source->File, 0, 0,
                               messageOf({Diag::ParserFailed}),
                               fixOf({Diag::ParserFailed})});
    Aliases[U.Main].insert(U.Source->File);
    for (const Build &B : U.Builds)
      for (const Facts *F : {&B.Host, B.Device ? &*B.Device : &B.Host})
        for (const auto &[File, Path] : F->Aliases)
          Aliases[File].insert(Path);
  }
  for (const SourceFile *File : Files) {
    if (!File->Owned)
      continue;
    Rewrite &R = Out[File];
    std::set<Finding> Placed(File->Findings.begin(), File->Findings.end());
    for (Finding F : File->Findings)
      if (severityOf(F.Id) == Severity::Error) {
        F.Offset = File->offsetOfOriginal(F.Offset);
        R.refuse(*File, F.Offset, F);
        R.Findings.erase(F);
      }
    const EditedText Result = apply(*File, R);
    for (Finding F : R.Findings) {
      F.Offset = File->originalOffset(F.Offset);
      Placed.insert(std::move(F));
    }
    std::vector<Finding> InOrder(Placed.begin(), Placed.end());
    llvm::stable_sort(InOrder, [](const Finding &A, const Finding &B) {
      return A.Offset < B.Offset;
    });
    for (const Finding &F : InOrder)
      T.Diagnostics.push_back(File->place(F));
    if (Result.text() != File->Original || !R.Constructs.empty())
      T.Files.push_back(
          {File->Path,
           {Aliases[File].begin(), Aliases[File].end()},
           File->asSaved(File->Original),
           File->asSaved(Opts.ForBuild ? withOriginalLines(*File, Result)
                                       : Result.text()),
           sitesOf(*File, R, Result)});
  }
  return T;
}

} // namespace leo
