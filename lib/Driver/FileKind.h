// What a file holds, as a compiler tells from its name or from -x.

#ifndef LEO_DRIVER_FILEKIND_H
#define LEO_DRIVER_FILEKIND_H

#include "llvm/ADT/StringRef.h"

namespace leo {

enum class FileKind {
  C,
  Cxx,
  Header, ///< Of C or C++.
  CxxHeader,
  PreprocessedC,
  PreprocessedCxx,
  Fortran,
  Assembly,
  Other,
};

FileKind kindOfFile(llvm::StringRef Path);

/// The kind that -x Name selects.
FileKind kindOfLanguage(llvm::StringRef Name);

/// The name that -x takes; "none" where the file's own name must decide.
llvm::StringRef languageName(FileKind Kind);

/// What a C++ compiler takes a file of this kind for.
FileKind asCxx(FileKind Kind);

bool isCxx(FileKind Kind);
bool isHeader(FileKind Kind);

/// C or C++ that has yet to be preprocessed.
bool isTranslatable(FileKind Kind);

} // namespace leo

#endif
