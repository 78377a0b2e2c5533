// The names by which programs call gemm, and each one's twin in <leo_gemm.h>.

#ifndef LEO_GEMM_ROUTINES_H
#define LEO_GEMM_ROUTINES_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace leo {

struct GemmRoutine {
  enum Form { Single, Strided, Groups };

  char Type; ///< s, d, c or z.
  Form Shape;
  bool IsFortran; ///< It has no layout, and takes everything by address.

  /// The routine that takes a device number and then the same arguments.
  std::string twin() const;
};

/// Knows the CBLAS and Fortran spellings. MAGMA's need no twin, as they are
/// calls from the host already.
std::optional<GemmRoutine> gemmRoutineNamed(llvm::StringRef Name);

} // namespace leo

#endif
