// Leaves the host program, as icc's -qno-offload did.

#include "Emit/Emit.h"
#include "Emit/Layout.h"
#include "Record/Record.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

void warnOfModifiers(const SourceFile &File, llvm::ArrayRef<RawToken> Tokens,
                     Rewrite &Out) {
  for (const RawToken &T : Tokens)
    if (T.is("into") && (&T)[1].is("("))
      Out.Findings.insert(
          {Diag::StripChangesMeaning, T.Offset, {"'into' copies nothing"}});
    else if ((T.is("targetptr") || T.is("preallocated")) &&
             File.outline().holdsLeo())
      Out.Findings.insert({Diag::StripChangesMeaning,
                           T.Offset,
                           {"'" + T.Text.str() + "' allocates nothing"}});
}

void warnOfDeviceArms(const SourceFile &File, Rewrite &Out) {
  for (const auto &G : File.conditionals().groups()) {
    const Arm &A = *G->Arms.front();
    auto Holds = [&](bool OnDevice) {
      return A.evaluate([&](llvm::StringRef Name) {
        return OnDevice || !llvm::is_contained(DeviceMacros, Name)
                   ? std::optional(1L)
                   : std::nullopt;
      });
    };
    if (!A.Dead && !G->hasElse() && G->Arms.size() == 2 &&
        Holds(true) == true && Holds(false) == false &&
        llvm::any_of(File.tokens(A.Begin, A.End),
                     [](const RawToken &T) { return !T.InDirective; }))
      Out.Findings.insert(
          {Diag::StripChangesMeaning,
           G->begin(),
           {"this code for the card never runs, and has no #else"}});
  }
}

} // namespace

void strip(const SourceFile &File, Rewrite &Out) {
  const Outline &O = File.outline();
  for (const Outline::Pragma &P : O.Pragmas) {
    Out.Constructs.push_back({P.name().str(), P.Begin, P.End});
    Out.Edits.push_back(replaceDirective(File, P.Begin, P.End, ""));
    warnOfModifiers(File, P.Words, Out);
  }
  for (const Outline::Attribute &A : O.Attributes)
    if (!A.IsTrace) {
      Out.Constructs.push_back({"target attribute", A.Begin, A.End});
      Out.Edits.push_back(A.InMacro ? Edit{A.Begin, A.End, ""}
                                    : removeText(File, A.Begin, A.End));
    }
  for (const Outline::Operator &P : O.Operators) {
    Out.Constructs.push_back({"offload", P.Begin, P.End});
    Out.Edits.push_back(P.InMacro ? Edit{P.Begin, P.End, ""}
                                  : removeText(File, P.Begin, P.End));
    warnOfModifiers(File, File.tokens(P.Begin, P.End), Out);
  }
  for (const Outline::Define &D : O.Defines)
    if (!O.Pragmas.empty())
      warnOfModifiers(File, D.body(), Out);
  warnOfDeviceArms(File, Out);
}

} // namespace leo
