// The names by which programs call gemm, and each one's twin in <leo_gemm.h>.

#ifndef LEO_GEMM_ROUTINES_H
#define LEO_GEMM_ROUTINES_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace leo {

struct GemmRoutine {
  enum Form { Single, Strided, Groups };

  char Type; ///< s, d, c or z.
  Form Shape;
  bool IsFortran; ///< It has no layout, and takes everything by address.

  /// Address is that of a size or scalar; Table is an array of matrices'.
  enum Role { Value, Address, Matrix, Table };
  std::vector<Role> parameters() const;

  /// The routine that takes a device number and then the same arguments.
  std::string twin() const;
};

/// Knows the CBLAS and Fortran spellings. MAGMA's need no twin, as they are
/// calls from the host already.
std::optional<GemmRoutine> gemmRoutineNamed(llvm::StringRef Name);

/// The text that puts Device before the Arguments of a call.
std::string firstArgument(llvm::StringRef Device, llvm::StringRef Arguments);

} // namespace leo

#endif
