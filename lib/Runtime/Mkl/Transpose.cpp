// mkl_?omatcopy and mkl_?imatcopy.

#include "Complex.h"
#include "Stop.h"
#include "mkl_trans.h"
#include <algorithm>
#include <cctype>
#include <cstring>
#include <memory>

namespace {

/// A copy in column-major terms.
struct Copy {
  size_t Rows, Columns;
  bool Turns, Conjugates;

  Copy(char Ordering, char Trans, size_t Rows, size_t Columns)
      : Rows(Rows), Columns(Columns) {
    if (!Ordering || !Trans || !std::strchr("RrCc", Ordering) ||
        !std::strchr("NnTtCcRr", Trans))
      leo::stop("mkl_?matcopy('%c', '%c', ...): expected an ordering of R or C "
                "and an operation of N, T, C or R",
                Ordering, Trans);
    if (std::toupper(Ordering) == 'R')
      std::swap(this->Rows, this->Columns);
    Turns = std::strchr("TtCc", Trans);
    Conjugates = std::strchr("CcRr", Trans);
  }

  template <class T>
  void run(T Alpha, const T *A, size_t Lda, T *B, size_t Ldb) const {
    constexpr size_t Side = 32;
    size_t Down = Turns ? Ldb : 1, Across = Turns ? 1 : Ldb;
    for (size_t Column = 0; Column < Columns; Column += Side)
      for (size_t Row = 0; Row < Rows; Row += Side)
        for (size_t J = Column; J < std::min(Column + Side, Columns); ++J)
          for (size_t I = Row; I < std::min(Row + Side, Rows); ++I)
            B[I * Down + J * Across] =
                Alpha * leo::conjugateIf(Conjugates, A[I + J * Lda]);
  }

  template <class T> void run(T Alpha, T *AB, size_t Lda, size_t Ldb) const {
    auto Source = std::make_unique_for_overwrite<T[]>(Rows * Columns);
    for (size_t J = 0; J < Columns; ++J)
      std::copy_n(AB + J * Lda, Rows, &Source[J * Rows]);
    run<T>(Alpha, Source.get(), Rows, AB, Ldb);
  }
};

} // namespace

#define LEO_MATCOPY(P, T)                                                      \
  void MKL_##P##omatcopy(char Ordering, char Trans, size_t Rows,               \
                         size_t Columns, T Alpha, const T *A, size_t Lda,      \
                         T *B, size_t Ldb) {                                   \
    Copy(Ordering, Trans, Rows, Columns).run(Alpha, A, Lda, B, Ldb);           \
  }                                                                            \
  void MKL_##P##imatcopy(char Ordering, char Trans, size_t Rows,               \
                         size_t Columns, T Alpha, T *AB, size_t Lda,           \
                         size_t Ldb) {                                         \
    Copy(Ordering, Trans, Rows, Columns).run(Alpha, AB, Lda, Ldb);             \
  }
LEO_MATCOPY(S, float)
LEO_MATCOPY(D, double)
LEO_MATCOPY(C, MKL_Complex8)
LEO_MATCOPY(Z, MKL_Complex16)
