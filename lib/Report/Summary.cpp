#include "Report/Report.h"

namespace leo {

void Tally::add(const Site &S) {
  ++(S.Outcome == Site::Translated ? Translated
     : S.Outcome == Site::Warned   ? Warned
                                   : Failed);
}

Summary summarise(const Translation &T) {
  Summary Result;
  for (const TranslatedFile &File : T.Files) {
    Result.ChangedFiles += File.Text != File.Original;
    for (const Site &S : File.Sites) {
      Result.Sites.add(S);
      Result.ByConstruct[S.Construct].add(S);
      if (!S.Gpu.empty())
        ++Result.ByReadiness[S.Gpu];
    }
  }
  for (const Diagnostic &D : T.Diagnostics) {
    Result.Warnings += severityOf(D.Id) == Severity::Warning;
    Result.Errors += severityOf(D.Id) == Severity::Error;
  }
  return Result;
}

llvm::StringRef nameOf(Site::Result Outcome) {
  constexpr const char *Names[] = {"translated", "warned", "failed"};
  return Names[Outcome];
}

} // namespace leo
