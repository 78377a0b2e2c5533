#include "Gemm/Routines.h"

namespace leo {

static const char *const Suffixes[] = {"gemm", "gemm_batch_strided",
                                       "gemm_batch"};

std::vector<GemmRoutine::Role> GemmRoutine::parameters() const {
  const Role Size = IsFortran || Shape == Groups ? Address : Value;
  const Role Scalar = Type == 'c' || Type == 'z' ? Address : Size;
  std::vector<Role> All(!IsFortran, Value);
  All.insert(All.end(), 5, Size);
  for (const char Operand : {'A', 'B', 'C'}) {
    if (Operand != 'B')
      All.push_back(Scalar);
    All.push_back(Shape == Groups ? Table : Matrix);
    All.insert(All.end(), Shape == Strided ? 2 : 1, Size);
  }
  if (Shape != Single)
    All.push_back(IsFortran ? Address : Value);
  if (Shape == Groups)
    All.push_back(Address);
  return All;
}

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

std::string firstArgument(llvm::StringRef Device, llvm::StringRef Arguments) {
  const bool Spaced = Arguments.find_first_of(" \r\n") == 0;
  return Device.str() + (Spaced ? "," : ", ");
}

} // namespace leo
