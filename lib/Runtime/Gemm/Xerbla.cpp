// Delivers a bad argument to whichever handler the program has: Fortran's
// xerbla_, MKL's xerbla for C, or one given to mkl_set_xerbla.

#include "Call.h"
#include "Stop.h"
#include "mkl_blas.h"
#include "mkl_service.h"
#include <atomic>
#include <cstdio>
#include <cstring>
#include <dlfcn.h>

extern "C" void xerbla_(const char *Routine, const int *Position,
                        size_t Length);

namespace leo::gemm {
namespace {

std::atomic<XerblaEntry> Installed;

/// The program's own function of this name, if it has one.
template <class Function>
Function *replacement(const char *Name, Function *Own) {
  auto *Found = reinterpret_cast<Function *>(dlsym(RTLD_DEFAULT, Name));
  return Found == Own ? nullptr : Found;
}

XerblaEntry cHandler() {
  if (XerblaEntry Handler = Installed)
    return Handler;
  if (XerblaEntry Handler = replacement("xerbla", xerbla))
    return Handler;
  return replacement("XERBLA", XERBLA);
}

/// Counts from 1, in the routine's own list of parameters.
int positionOf(const Routine &R, Argument Which) {
  int Position = 0;
  for (int I = 0; I <= int(Which); ++I) {
    switch (Argument(I)) {
    case Argument::Layout:
      Position += R.From == Family::Cblas;
      break;
    case Argument::StrideA:
    case Argument::StrideB:
    case Argument::StrideC:
      Position += R.Shape == Form::Strided;
      break;
    case Argument::GroupCount:
      Position += R.Shape == Form::Groups;
      break;
    default:
      ++Position;
    }
  }
  return Position;
}

/// The reference CBLAS turns a row-major product into a Fortran call with the
/// operands swapped, and Fortran's xerbla_ hears of that call.
int fortranPosition(int Order, Argument Which) {
  using enum Argument;
  if (Order == RowMajor)
    for (auto [X, Y] : {std::pair{M, N}, {Lda, Ldb}, {A, B}, {TransA, TransB}})
      if (Which == X || Which == Y)
        Which = Which == X ? Y : X;
  return positionOf({.From = Family::Fortran, .Shape = Form::Single}, Which);
}

} // namespace

void reject(const Call &C, Argument Which, const char *Why) {
  const Routine &R = C.Spelling;
  int Position = positionOf(R, Which);
  if (XerblaEntry Handler = cHandler())
    return Handler(R.Name, &Position, std::strlen(R.Name));

  if (auto *Handler = replacement("xerbla_", xerbla_)) {
    if (R.Shape != Form::Single)
      return Handler(R.Name, &Position, std::strlen(R.Name));
    char Name[] = "?GEMM ";
    Name[0] = "SDCZ"[int(R.Type)];
    Position = fortranPosition(C.Layout, Which);
    return Handler(Name, &Position, std::strlen(Name));
  }

  static const char *const Names[] = {
      "layout", "transa",  "transb",      "m",         "n",
      "k",      "alpha",   "a",           "lda",       "stridea",
      "b",      "ldb",     "strideb",     "beta",      "c",
      "ldc",    "stridec", "group_count", "batch size"};
  stop("Parameter %d was incorrect on entry to %s: %s %s", Position, R.Name,
       Names[int(Which)], Why);
}

} // namespace leo::gemm

// The host BLAS and LAPACK call these for their other routines. Those go on to
// return an error code, as they did under MKL.

void xerbla(const char *Routine, const int *Position, const int Length) {
  int End = strnlen(Routine, Length);
  while (End > 0 && Routine[End - 1] == ' ')
    --End;
  std::printf(
      "\nIntel MKL ERROR: Parameter %d was incorrect on entry to %.*s.\n",
      *Position, End, Routine);
}

void XERBLA(const char *Routine, const int *Position, const int Length) {
  xerbla(Routine, Position, Length);
}

void xerbla_(const char *Routine, const int *Position, size_t Length) {
  XerblaEntry Handler = leo::gemm::cHandler();
  (Handler ? Handler : xerbla)(Routine, Position, Length);
}

XerblaEntry mkl_set_xerbla(XerblaEntry Handler) {
  XerblaEntry Previous =
      leo::gemm::Installed.exchange(Handler == xerbla ? nullptr : Handler);
  return Previous ? Previous : xerbla;
}
