// Prepares a file's text for Clang, and finds the macros that hide LEO.

#include "Record/Recording.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {

std::string mask(const SourceFile &File, const Configuration &Config) {
  std::string Text = File.text();
  auto Overwrite = [&](unsigned Begin, unsigned End, llvm::StringRef With) {
    std::fill(Text.begin() + Begin, Text.begin() + End, ' ');
    llvm::copy(With.take_front(End - Begin), Text.begin() + Begin);
  };
  for (const Outline::Attribute &A : File.outline().Attributes) {
    const bool Whole = A.Begin < A.ItemBegin && A.ItemEnd < A.End;
    Overwrite(Whole ? A.Begin : A.ItemBegin, Whole ? A.End : A.ItemEnd,
              AttributeMacro);
  }
  for (const auto *List : {&File.outline().Defines, &File.outline().Undefines})
    for (const Outline::Define &D : *List)
      if (Config.Pins.contains(D.name().str()))
        Overwrite(D.begin(), D.end(), "");
  if (Config.Forced.empty())
    return Text;
  for (const auto &Group : File.conditionals().groups())
    for (const auto &A : Group->Arms)
      if (const auto Found = Config.Forced.find(A->conditionText());
          Found != Config.Forced.end())
        Overwrite(A->Head[1].Offset, A->Begin,
                  std::string(A == Group->Arms.front() ? "if " : "elif ") +
                      (Found->second ? "1" : "0"));
  return Text;
}

std::set<llvm::StringRef>
carrierMacros(llvm::ArrayRef<const SourceFile *> Files, bool Operators) {
  std::set<llvm::StringRef> Names;
  for (const SourceFile *File : Files) {
    const Outline &O = File->outline();
    auto AddOwner = [&](const auto &Construct) {
      if (Construct.InMacro)
        if (auto D = llvm::partition_point(O.Defines,
                                           [&](const Outline::Define &Each) {
                                             return Each.end() <
                                                    Construct.Begin;
                                           });
            D != O.Defines.end() && D->begin() < Construct.Begin)
          Names.insert(D->name());
    };
    if (Operators)
      llvm::for_each(O.Operators, AddOwner);
    else
      llvm::for_each(O.Attributes, AddOwner);
  }
  for (size_t Known = 0; Known != Names.size();) {
    Known = Names.size();
    for (const SourceFile *File : Files)
      for (const Outline::Define &D : File->outline().Defines)
        if (llvm::any_of(D.body(), [&](const RawToken &T) {
              return Names.contains(T.Text);
            }))
          Names.insert(D.name());
  }
  return Names;
}

} // namespace leo
