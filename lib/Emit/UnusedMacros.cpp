// Removes macros such as ALLOC and REUSE, once nothing is left that uses them.

#include "Emit/Emit.h"
#include "Emit/Layout.h"
#include "Record/Record.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

namespace leo {

void removeUnusedMacros(llvm::ArrayRef<const SourceFile *> Files,
                        Rewrites &Out) {
  llvm::StringSet<> Unused;
  Unused.insert_range(carrierMacros(Files, /*Operators=*/true));
  for (size_t Known = ~size_t(0); Known != Unused.size();) {
    Known = Unused.size();
    for (const SourceFile *File : Files)
      for (const Outline::Define &D : File->outline().Defines)
        if (llvm::any_of(D.body(), [&](const RawToken &T) {
              return T.is("alloc_if") || T.is("free_if") ||
                     Unused.contains(T.Text);
            }))
          Unused.insert(D.name());
  }

  // What uses a name: text that stays, or the macros that it is in.
  llvm::StringMap<std::vector<llvm::StringRef>> Needs;
  std::vector<llvm::StringRef> Needed;
  for (const SourceFile *File :
       Unused.empty() ? llvm::ArrayRef<const SourceFile *>() : Files) {
    std::map<unsigned, unsigned> Replaced;
    for (const Edit &E : Out[File].Edits)
      if (E.Begin != E.End)
        Replaced[E.Begin] = E.End;
    const auto &Defines = File->outline().Defines;
    for (const RawToken &T : File->tokens()) {
      if (!T.isWord() || !Unused.contains(T.Text))
        continue;
      const auto D = llvm::partition_point(
          Defines, [&](const auto &Each) { return Each.end() < T.Offset; });
      const auto Edit = Replaced.upper_bound(T.Offset);
      if (D != Defines.end() && D->begin() < T.Offset && File->Owned &&
          Unused.contains(D->name()))
        Needs[D->name()].push_back(T.Text);
      else if (Edit == Replaced.begin() ||
               std::prev(Edit)->second <= T.Offset || !File->Owned)
        Needed.push_back(T.Text);
    }
  }
  while (!Needed.empty())
    if (const llvm::StringRef Name = Needed.back();
        Needed.pop_back(), Unused.erase(Name))
      llvm::append_range(Needed, Needs[Name]);

  for (const SourceFile *File : Files)
    for (const Outline::Define &D : File->outline().Defines)
      if (Unused.contains(D.name())) {
        std::erase_if(Out[File].Edits, [&](const Edit &E) {
          return D.begin() < E.Begin && E.End <= D.end();
        });
        Out[File].Edits.push_back(
            replaceDirective(*File, D.begin(), D.end(), ""));
      }
}

} // namespace leo
