#include "Gemm/Routines.h"

namespace leo {

static const char *const Suffixes[] = {"gemm", "gemm_batch_strided",
                                       "gemm_batch"};

std::string GemmRoutine::twin() const {
  return std::string("leo_") + Type + Suffixes[Shape] +
         (IsFortran ? "_f77" : "");
}

std::optional<GemmRoutine> gemmRoutineNamed(llvm::StringRef Name) {
  const bool IsFortran = !Name.consume_front("cblas_");
  std::string Lower;
  if (IsFortran) {
    Name.consume_back("_");
    if (Name == Name.upper())
      Name = Lower = Name.lower();
  }
  if (Name.empty() || !llvm::StringRef("sdcz").contains(Name[0]))
    return std::nullopt;
  for (auto Shape :
       {GemmRoutine::Single, GemmRoutine::Strided, GemmRoutine::Groups})
    if (Name.drop_front() == Suffixes[Shape])
      return GemmRoutine{Name[0], Shape, IsFortran};
  return std::nullopt;
}

} // namespace leo
