// Rewrites OpenACC's data directives, with which programs keep the matrices of
// a library's gemm on the device.

#include "Fortran/Layout.h"
#include "Fortran/Rewriting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace leo::fortran {

Version rewriteOpenACC(const Parse &P, const Flat::Met &M, Rewriting &Out) {
  const DirectiveLines &D = *M.D;
  const std::vector<Clause> All = splitClauses(D.Tokens);
  ArrayRef<Clause> Clauses = All;
  auto Take = [&] {
    return Clauses.empty() ? "" : Clauses.consume_front().Name;
  };
  auto Has = [&](StringRef Name) {
    return any_of(Clauses, [&](const Clause &C) { return C.Name == Name; });
  };
  auto Refuse = [](unsigned Offset, const std::string &What) {
    return Version{"", {}, {{Diag::OpenACC, Offset, {What}}}};
  };

  std::string Name = Take();
  if (is_contained({"end", "enter", "exit"}, Name))
    Name += " " + Take();
  // Every transfer is complete when its directive ends.
  if (Name == "wait")
    return {};
  std::string Words =
      StringSwitch<const char *>(Name)
          .Cases({"data", "host_data"}, "target data")
          .Cases({"end data", "end host_data"}, "end target data")
          .Case("enter data", "target enter data")
          .Case("exit data", "target exit data")
          .Case("update", "target update")
          .Default("");
  if (Words.empty())
    return Refuse(D.At, "the construct '" + Name + "'");

  const std::string Present = Has("if_present") ? "" : "present: ";
  std::string Deleted;
  for (const Clause &C : Clauses) {
    StringRef Plain = C.Name;
    if (!Plain.consume_front("present_or_") && Plain.starts_with("pc"))
      Plain = Plain.drop_front();
    if (is_contained({"async", "wait", "if_present", "finalize"}, Plain))
      continue;
    const bool Deletes = Has("finalize");
    const std::string Opening =
        StringSwitch<std::string>(Plain)
            .Case("copy", "map(tofrom: ")
            .Case("copyin", "map(to: ")
            .Case("copyout", Deletes ? "map(always, from: " : "map(from: ")
            .Case("create", "map(alloc: ")
            .Case("present", "map(present, alloc: ")
            .Case("delete", Deletes ? "map(delete: " : "map(release: ")
            .Cases({"host", "self"}, "from(" + Present)
            .Case("device", "to(" + Present)
            .Case("use_device", "use_device_addr(")
            .Case("if", "if(")
            .Default("");
    if (Opening.empty() || C.Inside.empty() ||
        (C.Inside.size() > 1 && C.Inside[1].is(":")))
      return Refuse(C.Offset, "this form of '" + C.Name + "'");
    if (Plain == "use_device" &&
        any_of(C.Inside, [](const Token &T) { return T.is("%"); }))
      return Refuse(C.Offset, "a component in 'use_device'");
    const std::string List = StringRef(spell(C.Inside)).trim().str() + ")";
    Words += " " + Opening + List;
    if (Deletes && (Plain == "copyout" || Plain == "if"))
      Deleted += (Plain == "if" ? " if(" : " map(delete: ") + List;
  }
  if (D.isSite() && !P.executableAt(M.Line))
    return {"", {}, {P.whyUnparsed(D.At)}};
  auto Write = [&](const std::string &Directive) {
    Layout Text(*M.In, D.Begin);
    Text.directive(Directive);
    return (D.isSite() ? announce(P, M, splitClauses(lexTokens(Directive)), Out)
                       : "") +
           Text.take();
  };
  return {Write(Words) + (StringRef(Deleted).contains("map(")
                              ? Write("target exit data" + Deleted)
                              : "")};
}

} // namespace leo::fortran
