#include "Emit/Gpu/Copies.h"
#include "Emit/Layout.h"
#include "Emit/Lifted.h"
#include "llvm/ADT/STLExtras.h"

namespace leo::gpu {
namespace {

/// The function's text up to End, as that of its copy.
std::string spellCopy(const SourceFile &File, const Lifting::Copy &F,
                      unsigned End, std::vector<Edit> Edits) {
  const llvm::ArrayRef<RawToken> Head = File.tokens(F.Name, End);
  Edits.push_back(redirect(File, {F.Name}, "int leo_dev"));
  if (Head[2].is("void") && Head[3].is(")"))
    Edits.push_back({Head[2].Offset, Head[2].end(), ""});
  for (Edit &E : Edits) {
    E.Begin -= F.Name;
    E.End -= F.Name;
  }
  llvm::stable_sort(Edits, [](const Edit &A, const Edit &B) {
    return std::tie(A.Begin, A.End) < std::tie(B.Begin, B.End);
  });
  std::string Text =
      EditedText(llvm::StringRef(File.text()).slice(F.Name, End), Edits).text();
  std::erase(Text, '\r');
  return "static " + F.Result + " " + llvm::StringRef(Text).rtrim().str();
}

} // namespace

Edit redirect(const SourceFile &File, const Lifting::Launch &Call,
              const std::string &Device) {
  const llvm::ArrayRef<RawToken> T = File.tokens(Call.Name, ~0U);
  const bool IsEmpty = T[2].is(")") || (T[2].is("void") && T[3].is(")"));
  return {T[0].Offset, T[1].end(),
          "leo_kernels_" + T[0].Text.str() + "(" + Device +
              (IsEmpty ? "" : ", ")};
}

Edit defineCopy(const SourceFile &File, const Lifting::Copy &Function,
                const std::vector<Edit> &Loops, bool MayRunOnHost) {
  std::vector<std::string> Target = {"target", "device(leo_dev)"};
  if (MayRunOnHost)
    Target.emplace_back("if(leo_dev != LEO_HOST)");
  std::vector<Edit> Edits;
  for (const Lifting::Piece &Piece : Function.Pieces)
    addPiece(File, Piece, Target, "", Edits);
  for (const Lifting::Launch &Call : Function.Launches)
    Edits.push_back(redirect(File, Call, "leo_dev"));
  llvm::append_range(Edits, Loops);
  return insertAfter(
      File, Function.End,
      "\n/* The same, run by the host so that its loops can be kernels. */\n" +
          spellCopy(File, Function, Function.End, std::move(Edits)) + "\n");
}

Edit declareCopy(const SourceFile &File, const Lifting::Copy &Function,
                 unsigned Offset) {
  const unsigned End = File.tokens(Function.Name, Function.Body).back().end();
  return insertBefore(File, Offset, spellCopy(File, Function, End, {}) + ";\n");
}

} // namespace leo::gpu
