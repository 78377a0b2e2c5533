#include "Report/Diagnostic.h"
#include "llvm/Support/FormatVariadic.h"

namespace leo {
namespace {

struct Entry {
  const char *Name;
  Severity Level;
  const char *Message;
  const char *Fix;
};

constexpr Entry Table[] = {
#define LEO_DIAGNOSTIC(Id, Name, Level, Message, Fix)                          \
  {Name, Severity::Level, Message, Fix},
#include "Report/Diagnostics.def"
};

const Entry &entryOf(Diag Id) { return Table[static_cast<int>(Id)]; }

std::string fill(const char *Pattern, std::vector<std::string> Args) {
  Args.resize(3);
  return llvm::formatv(/*Validate=*/false, Pattern, Args[0], Args[1], Args[2]);
}

} // namespace

llvm::StringRef nameOf(Diag Id) { return entryOf(Id).Name; }

llvm::StringRef nameOf(Severity Level) {
  constexpr const char *Names[] = {"remark", "warning", "error"};
  return Names[static_cast<int>(Level)];
}

Severity severityOf(Diag Id) { return entryOf(Id).Level; }

std::string messageOf(const Finding &F) {
  return fill(entryOf(F.Id).Message, F.Args);
}

std::string fixOf(const Finding &F) { return fill(entryOf(F.Id).Fix, F.Args); }

Diagnostic place(const Finding &F, llvm::StringRef File) {
  return {
      .Id = F.Id, .File = File.str(), .Message = messageOf(F), .Fix = fixOf(F)};
}

} // namespace leo
