// A finished translation put into words: for a terminal, for other tools, and
// as a page. Paths are shown as the translation holds them.

#ifndef LEO_REPORT_REPORT_H
#define LEO_REPORT_REPORT_H

#include "Report/Translation.h"
#include "llvm/Support/raw_ostream.h"
#include <map>

namespace leo {

/// Sites by their outcome.
struct Tally {
  unsigned Translated = 0, Warned = 0, Failed = 0;

  void add(const Site &S);
  unsigned total() const { return Translated + Warned + Failed; }
};

struct Summary {
  Tally Sites;
  std::map<std::string, Tally> ByConstruct;
  std::map<std::string, unsigned> ByReadiness; ///< Regions, for a GPU.
  unsigned ChangedFiles = 0, Warnings = 0, Errors = 0;

  bool needsPerson() const { return Errors || Sites.Failed; }
};

Summary summarise(const Translation &T);

/// "translated", "warned" or "failed".
llvm::StringRef nameOf(Site::Result Outcome);

/// In Clang's shape, and in colour if the stream has it.
void printDiagnostic(const Diagnostic &D, llvm::raw_ostream &Out);
void printSummary(const Summary &S, llvm::raw_ostream &Out);

void writeJson(const Translation &T, llvm::StringRef Version,
               llvm::raw_ostream &Out);

/// SARIF 2.1.0. Relative paths start from the folder Base.
void writeSarif(const Translation &T, llvm::StringRef Version,
                llvm::StringRef Base, llvm::raw_ostream &Out);

/// One page that loads nothing and runs no script.
void writeHtml(const Translation &T, llvm::StringRef Title,
               llvm::raw_ostream &Out);

/// Source text as UTF-8. Text that is not UTF-8 is taken for Latin-1.
std::string toUtf8(llvm::StringRef Text);

} // namespace leo

#endif
