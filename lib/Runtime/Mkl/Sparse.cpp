// y = alpha op(A) x + beta y, for A in compressed rows.

#include "Complex.h"
#include "Devices.h"
#include "Gemm/Call.h"
#include "Gemm/Threads.h"
#include "Stop.h"
#include <algorithm>
#include <cctype>

using namespace leo;

namespace {

template <class T, class Int> struct Rows {
  Int Count, Columns;
  const T *Values;
  const Int *Indices, *Begins, *Ends;
  Int Base; ///< The index of the first column.

  void multiply(char Letter, T Alpha, const T *X, T Beta, T *Y) const {
    int Transpose = gemm::transposeOf(Letter);
    if (!Transpose)
      stop("a sparse product's operation is '%c': expected N, T or C", Letter);
    auto Scaled = [&](T Old) { return Beta == T(0) ? T(0) : Beta * Old; };
    Int First = Count > 0 ? Begins[0] : 0;

    if (Transpose != gemm::NoTrans) {
      std::transform(Y, Y + Columns, Y, Scaled);
      for (Int I = 0; I < Count; ++I)
        for (Int E = Begins[I] - First; E < Ends[I] - First; ++E)
          Y[Indices[E] - Base] +=
              Alpha * X[I] *
              conjugateIf(Transpose == gemm::ConjTrans, Values[E]);
      return;
    }
    bool IsLarge = Count > 0 && Ends[Count - 1] - First > 8192;
    int Threads = IsLarge ? gemm::threadLimit(currentDevice()) : 1;
#pragma omp parallel for num_threads(Threads)
    for (Int I = 0; I < Count; ++I) {
      T Sum = 0;
      for (Int E = Begins[I] - First; E < Ends[I] - First; ++E)
        Sum += Values[E] * X[Indices[E] - Base];
      Y[I] = Alpha * Sum + Scaled(Y[I]);
    }
  }
};

/// The first index, from the description of a general matrix.
int baseOf(const char *Description) {
  if (std::toupper(Description[0]) != 'G')
    stop("mkl_?csrmv takes only general matrices here, not kind '%c'",
         Description[0]);
  return std::toupper(Description[3]) != 'C';
}

} // namespace

#define LEO_CSRGEMV(Name, T, Int, Base)                                        \
  extern "C" void Name(const char *Trans, const Int *M, const T *A,            \
                       const Int *Ia, const Int *Ja, const T *X, T *Y) {       \
    Rows<T, Int>{*M, *M, A, Ja, Ia, Ia + 1, Base}.multiply(*Trans, 1, X, 0,    \
                                                           Y);                 \
  }
#define LEO_SPARSE(p, T, Int, Suffix)                                          \
  LEO_CSRGEMV(mkl_##p##csrgemv##Suffix, T, Int, 1)                             \
  LEO_CSRGEMV(mkl_cspblas_##p##csrgemv##Suffix, T, Int, 0)                     \
  extern "C" void mkl_##p##csrmv##Suffix(                                      \
      const char *Trans, const Int *M, const Int *K, const T *Alpha,           \
      const char *Description, const T *A, const Int *Indices,                 \
      const Int *Begins, const Int *Ends, const T *X, const T *Beta, T *Y) {   \
    Rows<T, Int>{*M, *K, A, Indices, Begins, Ends, baseOf(Description)}        \
        .multiply(*Trans, *Alpha, X, *Beta, Y);                                \
  }
#define LEO_WIDTHS(p, T) LEO_SPARSE(p, T, int, ) LEO_SPARSE(p, T, long, _64)
LEO_WIDTHS(s, float)
LEO_WIDTHS(d, double)
LEO_WIDTHS(c, MKL_Complex8)
LEO_WIDTHS(z, MKL_Complex16)
