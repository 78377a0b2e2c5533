#include "Driver/FileKind.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace leo {
namespace {

struct Description {
  FileKind Kind;
  StringRef Language;
  StringRef Extensions;
};

constexpr Description Kinds[] = {
    {FileKind::C, "c", ".c"},
    {FileKind::Cxx, "c++", ".cpp .cc .cxx .C .c++ .cp .CPP .CC .CXX"},
    {FileKind::Header, "c-header", ".h .inc .def"},
    {FileKind::CxxHeader, "c++-header",
     ".hpp .hh .hxx .H .h++ .HPP .tcc .tpp .txx .ipp .inl .cuh"},
    {FileKind::PreprocessedC, "cpp-output", ".i"},
    {FileKind::PreprocessedCxx, "c++-cpp-output", ".ii"},
    {FileKind::Fortran, "none",
     ".f .F .for .FOR .ftn .FTN .fpp .FPP .f77 .F77 .f90 .F90 .f95 .F95 .f03 "
     ".F03 .f08 .F08 .fh .fi"},
    {FileKind::Assembly, "none", ".s .S .sx"},
    {FileKind::Other, "none", ""},
};

} // namespace

FileKind kindOfFile(StringRef Path) {
  StringRef Extension = sys::path::extension(Path);
  for (const Description &D : Kinds)
    if (is_contained(split(D.Extensions, ' '), Extension))
      return D.Kind;
  return FileKind::Other;
}

FileKind kindOfLanguage(StringRef Name) {
  for (const Description &D : Kinds)
    if (D.Language == Name && Name != "none")
      return D.Kind;
  return FileKind::Other;
}

StringRef languageName(FileKind Kind) {
  return Kinds[static_cast<int>(Kind)].Language;
}

FileKind asCxx(FileKind Kind) {
  switch (Kind) {
  case FileKind::C:
    return FileKind::Cxx;
  case FileKind::Header:
    return FileKind::CxxHeader;
  case FileKind::PreprocessedC:
    return FileKind::PreprocessedCxx;
  default:
    return Kind;
  }
}

bool isCxx(FileKind Kind) {
  return Kind == FileKind::Cxx || Kind == FileKind::CxxHeader ||
         Kind == FileKind::PreprocessedCxx;
}

bool isHeader(FileKind Kind) {
  return Kind == FileKind::Header || Kind == FileKind::CxxHeader;
}

bool isTranslatable(FileKind Kind) {
  return Kind == FileKind::C || Kind == FileKind::Cxx || isHeader(Kind);
}

} // namespace leo
