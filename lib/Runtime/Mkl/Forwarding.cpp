// libleo_mkl: the Fortran BLAS and LAPACK under MKL's other spellings. It is a
// library of its own because it needs the host BLAS, which libleo must not.

#include "mkl_cblas.h"

// dpotrf and DPOTRF jump to dpotrf_, whatever its parameters. The reference is
// weak since the LAPACK header may be newer than the library.
#define LEO_FORWARD(Name, Target)                                              \
  ".globl " #Name "\n.type " #Name ",@function\n" #Name ": jmp " #Target       \
  "_@PLT\n"
#define LEO_BLAS(Result, name, NAME, Parameters)                               \
  asm(".pushsection .text\n.weak " #name "_\n" LEO_FORWARD(name, name)         \
          LEO_FORWARD(NAME, name) ".popsection");
#define LEO_LAPACK LEO_BLAS
#include "mkl_blas_routines.h"
#include "mkl_lapack_routines.h"

// MKL returns a complex result through a first argument.
#define LEO_DOT(name, NAME)                                                    \
  extern "C" void name(void *Result, const int *N, const void *X,              \
                       const int *IncX, const void *Y, const int *IncY) {      \
    cblas_##name##_sub(*N, X, *IncX, Y, *IncY, Result);                        \
  }                                                                            \
  extern "C" [[gnu::alias(#name)]] decltype(name) NAME;
LEO_DOT(cdotc, CDOTC)
LEO_DOT(cdotu, CDOTU)
LEO_DOT(zdotc, ZDOTC)
LEO_DOT(zdotu, ZDOTU)
