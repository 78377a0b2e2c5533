// What the tool has to say about a place in the user's source.

#ifndef LEO_REPORT_DIAGNOSTIC_H
#define LEO_REPORT_DIAGNOSTIC_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace leo {

enum class Severity { Remark, Warning, Error };

enum class Diag {
#define LEO_DIAGNOSTIC(Id, Name, Level, Message, Fix) Id,
#include "Report/Diagnostics.def"
};

/// A diagnostic at a byte of a text that its holder knows. Stages return these.
struct Finding {
  Diag Id;
  unsigned Offset = 0;
  std::vector<std::string> Args;

  auto operator<=>(const Finding &) const = default;
};

/// A finding placed in a file as the user wrote it.
struct Diagnostic {
  Diag Id;
  std::string File;
  unsigned Line = 0;   ///< From 1; 0 when it concerns the whole file.
  unsigned Column = 0; ///< In bytes, from 1.
  std::string Message;
  std::string Fix;
  std::string SourceLine;
};

llvm::StringRef nameOf(Diag Id);
llvm::StringRef nameOf(Severity Level);
Severity severityOf(Diag Id);
std::string messageOf(const Finding &F);
std::string fixOf(const Finding &F);

/// F as a diagnostic about the whole of File.
Diagnostic place(const Finding &F, llvm::StringRef File);

} // namespace leo

#endif
