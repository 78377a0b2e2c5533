// What must hold of any rewrite of a text, however broken the text is.

#ifndef LEO_TEST_FUZZ_REWRITING_H
#define LEO_TEST_FUZZ_REWRITING_H

#include "Dialect/Dialect.h"
#include "Source/SourceFile.h"
#include <cassert>

namespace leo {

/// EditedText itself asserts that the edits do not overlap.
inline void applyRewrite(SourceFile &File, DialectRewrite Result) {
  for (const Edit &E : Result.Edits)
    assert(E.Begin <= E.End && E.End <= File.text().size());
  File.rewrite(std::move(Result.Edits), std::move(Result.Findings));
  for (const Finding &F : File.Findings) {
    assert(F.Offset <= File.Original.size());
    File.place(F);
  }
}

} // namespace leo

#endif
