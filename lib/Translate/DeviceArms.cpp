#include "Translate/DeviceArms.h"
#include "Record/Record.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

bool isDeviceMacro(const RawToken &T) {
  return llvm::is_contained(DeviceMacros, T.Text);
}

bool isIntrinsic(const RawToken &T) {
  return T.Text.starts_with("_mm512_") || T.Text.starts_with("__m512") ||
         T.Text.starts_with("__mmask") || T.is("_mm_prefetch") ||
         T.Text.starts_with("_mm_delay") || T.Text.ends_with("mmintrin") ||
         T.is("micvec");
}

/// The arm round Offset that the device alone takes, by a test of __MIC__.
const Arm *deviceArmAt(const Build &B, Position At) {
  for (const Arm *A = At.arm(); A; A = A->Parent)
    if (!B.Host.Taken.contains(A) && B.Device->Taken.contains(A) &&
        llvm::any_of(A->Group->Arms, [](const auto &Each) {
          return llvm::any_of(Each->condition(), isDeviceMacro);
        }))
      return A;
  return nullptr;
}

} // namespace

std::vector<BrokenArm> findBrokenArms(const Build &B, bool ForGpu) {
  std::vector<BrokenArm> Found;
  if (!B.Device)
    return Found;
  auto Add = [&](Position At, const std::string &Cause) {
    const Arm *A = deviceArmAt(B, At);
    if (A && llvm::none_of(Found, [&](const BrokenArm &Known) {
          return Known.Broken == A;
        }))
      Found.push_back({At.File, A, {Diag::DeviceArm, At.Offset, {Cause}}});
  };
  // Where the host has errors too, the flags are more likely at fault.
  if (B.Host.Errors.empty() && B.Device->MissingHeaders.empty())
    for (const auto &[File, Error] : B.Device->Errors)
      Add({File, Error.Offset}, Error.Args.front());
  for (const SourceFile *File : llvm::make_first_range(B.Device->Files))
    for (const RawToken &T :
         ForGpu ? File->tokens() : llvm::ArrayRef<RawToken>())
      if (isIntrinsic(T))
        Add({File, T.Offset}, "a GPU has no " + T.Text.str());
  return Found;
}

std::vector<Edit> disableArm(const Arm &A) {
  std::vector<Edit> Edits;
  for (const auto &Each : A.Group->Arms)
    for (const RawToken &T : Each->condition())
      if (isDeviceMacro(T))
        Edits.push_back({T.Offset, T.end(), "LEO_UNPORTED_MIC"});
  return Edits;
}

} // namespace leo
