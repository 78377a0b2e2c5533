#include "Emit/Lifted.h"
#include "Emit/Gpu/Copies.h"
#include "Emit/Layout.h"
#include "Gemm/Routines.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace leo {
namespace {

bool isName(llvm::StringRef Text) {
  return !Text.empty() && llvm::all_of(Text, [](char C) {
    return llvm::isAlnum(C) || C == '_';
  });
}

Step taskWith(llvm::ArrayRef<std::string> Private) {
  Step Task{"task"};
  Task.add("default(", "shared");
  for (const std::string &Name : Private)
    Task.add("firstprivate(", Name);
  return Task;
}

/// Keeps the maps of what stays on the device.
Step dataRegion(const Step &Region, const LiftedRegion &L) {
  Step Data{"target data"};
  for (const Step::Clause &C : Region.Clauses)
    for (const std::string &Item : C.Items)
      if (C.Opening.starts_with("map(") && !L.OnHost.contains(Item))
        Data.add(C.Opening, Item);
  return Data.Clauses.empty() ? Step() : Data;
}

/// The runtime orders the task against other work on the buffers that it names.
void addBuffers(const Plan &P, Operands &Ops, Step &Task) {
  for (const Motion &M : P.Motions) {
    const Object &O = M.Device.What;
    if (M.Where == Home::Kept && O.Type.What == Shape::Array)
      Task.add("depend(in: ", O.Text);
    if (M.Where != Home::Buffer)
      continue;
    const std::string Address = Ops.anchorAddress(M);
    const bool IsPlain = isName(Address) && O.Type.To == Shape::Data;
    Task.add("depend(in: ",
             IsPlain ? "*" + Address : "*(char *)(" + Address + ")");
  }
}

/// From `const T x = value;` to `T x;` and `x = value;`.
void splitDeclaration(const SourceFile &File, const Lifting::Piece &Piece,
                      std::vector<Edit> &Edits) {
  const llvm::ArrayRef<RawToken> T = File.tokens(Piece.Initialises->Name, ~0U);
  if (const std::optional<unsigned> Const = Piece.Initialises->Const)
    Edits.push_back({*Const, File.tokens(*Const, ~0U)[1].Offset, ""});
  Edits.push_back({T[0].end(), T[2].Offset, ";"});
  Edits.push_back({T[2].Offset, T[2].end(),
                   File.indentAt(T[0].Offset).str() + T[0].Text.str() + " = " +
                       T[2].Text.str()});
}

} // namespace

void addPiece(const SourceFile &File, const Lifting::Piece &Piece,
              std::vector<std::string> Words, const std::string &Guard,
              std::vector<Edit> &Edits) {
  if (!Piece.Written.empty())
    Words.push_back("map(always, tofrom: " + llvm::join(Piece.Written, ", ") +
                    ")");
  if (Piece.UsesMembers)
    Words.emplace_back("map(alloc: this[0:1])");
  if (Piece.Initialises)
    splitDeclaration(File, Piece, Edits);
  Layout Out(File, Piece.Begin);
  Out.pragma(Words);
  if (Piece.NamesCaptures)
    Out.pragma({"teams"});
  const bool Braced = Piece.NeedsBraces || Piece.NamesCaptures;
  if (Braced)
    Out.open("", !Piece.NamesCaptures);
  if (Piece.NamesCaptures)
    Out.code("(void)" + llvm::join(Piece.Captures, "; (void)") + ";");
  Edits.push_back(insertBefore(File, Piece.Begin, guarded(Guard, Out.take())));
  if (!Braced)
    return;
  Out.close();
  Edits.push_back(insertAfter(File, Piece.End, guarded(Guard, Out.take())));
}

std::vector<Edit> spellLifted(const Plan &P, const SourceFile &File,
                              Operands &Ops, const Destination &To,
                              const std::string &Condition, Steps &S) {
  const LiftedRegion &L = *P.Lifted;
  const std::string Side = Condition.empty()
                               ? To.Device
                               : Condition + " ? " + To.Device + " : LEO_HOST";
  if (P.Order != Queue::None) {
    std::vector<std::string> Private = L.Private;
    llvm::copy_if(std::vector{To.Device, Condition},
                  std::back_inserter(Private), isName);
    S.Region = taskWith(Private);
    addBuffers(P, Ops, S.Region);
    S.Region.add("depend(inout: ",
                 "*leo_lifted(" + Side + ", " + To.Queue + ")");
  } else {
    S.Region = dataRegion(S.Region, L);
    if (!L.Private.empty()) {
      S.Within = taskWith(L.Private);
      S.Within->Clauses.insert(S.Within->Clauses.begin(), {"if(0)", {}});
    }
    // A gemm call waits for earlier regions by itself, but a timer does not.
    if (!L.Parts->IsOnlyGemm)
      S.Before.push_back({"", {}, "leo_wait_regions(" + To.Device + ");"});
  }

  std::vector<Edit> Edits;
  std::vector<std::string> Target = {"target", "device(" + To.Device + ")"};
  if (!Condition.empty())
    Target.push_back("if(" + Condition + ")");
  // Where the directive is not compiled, its statement is the host's.
  auto Guard = [&](unsigned At) {
    return File.conditionals().guardBetween(P.D->Offset, At);
  };
  auto Change = [&](const Edit &E) {
    if (Guard(E.Begin).empty())
      return Edits.push_back(E);
    Edits.push_back(insertBefore(
        File, E.Begin, "#if " + Guard(E.Begin) + "\n" + E.Text + "\n#else\n"));
    Edits.push_back({E.End, E.End, "\n#endif\n"});
  };
  for (const Lifting::Piece &Piece : L.Parts->Pieces)
    addPiece(File, Piece, Target, Guard(Piece.Begin), Edits);
  for (const Lifting::Launch &Call : L.Parts->Launches)
    Change(gpu::redirect(File, Call, Side));
  for (const unsigned Begin : L.Parts->Indirect)
    Change({Begin, Begin, "LEO_GEMM_ON(" + Side + ") "});
  const llvm::StringRef Text = File.text();
  for (const Lifting::Call &C : L.Parts->Calls)
    Change({C.Name, C.Arguments,
            C.Twin + Text.slice(C.NameEnd, C.Arguments).str() +
                firstArgument(Side, Text.drop_front(C.Arguments))});
  return Edits;
}

} // namespace leo
