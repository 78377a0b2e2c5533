// Finds words in whole files. Some thirty such searches decide whether a file
// needs any work, and with StringRef::find they cost more than copying it.

#ifndef LEO_SOURCE_SEARCH_H
#define LEO_SOURCE_SEARCH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace leo {

/// As Text.find(Word, From), for a Word that is not empty.
size_t findWord(llvm::StringRef Text, llvm::StringRef Word, size_t From = 0);

inline bool mentions(llvm::StringRef Text, llvm::StringRef Word) {
  return findWord(Text, Word) != llvm::StringRef::npos;
}

inline bool mentionsAny(llvm::StringRef Text,
                        llvm::ArrayRef<llvm::StringRef> Words) {
  return llvm::any_of(Words,
                      [&](llvm::StringRef W) { return mentions(Text, W); });
}

} // namespace leo

#endif
