#include "Record/MacroReach.h"
#include "llvm/ADT/SetVector.h"

namespace leo {

MacroReach::MacroReach(const Facts &F) {
  if (F.Definitions.empty())
    return;
  for (const SourceFile *File : llvm::make_first_range(F.Files))
    for (const Outline::Define &D : File->outline().Defines) {
      const llvm::ArrayRef<RawToken> Parameters = D.parameters();
      Definitions &M = Macros[D.name()];
      M.MayDiffer |= Parameters.size() > 1;
      for (const RawToken &T : D.body().drop_front(Parameters.size()))
        if (T.isWord() && llvm::none_of(Parameters, [&](const RawToken &P) {
              return P.is(T.Text);
            }))
          M.Words.push_back(T.Text);
    }
  // A number or a type's name is the usual body, and is not worth a parse.
  for (auto &[Name, M] : Macros)
    M.MayDiffer = F.Definitions.contains(Name.str()) &&
                  (M.MayDiffer || llvm::any_of(M.Words, [](llvm::StringRef W) {
                     return !llvm::is_contained(
                         {"char", "short", "int", "long", "signed", "unsigned",
                          "float", "double", "const", "sizeof", "restrict",
                          "__restrict", "__restrict__", "true", "false"},
                         W);
                   }));
}

std::vector<std::string>
MacroReach::conditionalIn(llvm::ArrayRef<RawToken> Code) const {
  llvm::SetVector<llvm::StringRef> Reached;
  auto Reach = [&](llvm::StringRef Word) {
    if (Macros.contains(Word))
      Reached.insert(Word);
  };
  for (const RawToken &T : Macros.empty() ? Code.take_front(0) : Code)
    if (T.isWord())
      Reach(T.Text);
  std::vector<std::string> Found;
  for (size_t I = 0; I < Reached.size(); ++I) {
    const Definitions &M = Macros.at(Reached[I]);
    if (M.MayDiffer)
      Found.push_back(Reached[I].str());
    llvm::for_each(M.Words, Reach);
  }
  return Found;
}

} // namespace leo
