// The argument checks of the reference BLAS, for both layouts and for batches.

#include "Call.h"
#include <algorithm>
#include <climits>

namespace leo::gemm {
namespace {

struct Fault {
  Argument Which;
  const char *Why = nullptr;
};

/// Whether two of Count matrices that lie Stride apart share an element. They
/// may interleave, as blocks of one larger matrix do.
bool overlap(int64_t Rows, int64_t Columns, int64_t Ld, int64_t Stride,
             int64_t Count) {
  if (Rows == 0 || Columns == 0)
    return false;
  int64_t Extent = Ld * (Columns - 1) + Rows;
  for (int64_t I = 1; I < Count && I * Stride < Extent; ++I) {
    int64_t Row = I * Stride % Ld;
    if (Row < Rows || Row > Ld - Rows)
      return true;
  }
  return false;
}

Fault findFault(const Call &C, const Group &G) {
  auto IsTranspose = [](int T) { return T >= NoTrans && T <= ConjTrans; };
  auto IsSize = [](int64_t N) { return N >= 0 && N <= INT_MAX; };
  auto Holds = [](int64_t Ld, int64_t Rows) {
    return Ld >= std::max<int64_t>(Rows, 1) && Ld <= INT_MAX;
  };
  const char *NotTranspose = "is not one of N, T and C";
  const char *NotSize = "is negative or does not fit 32 bits";
  const char *TooSmall = "is too small for its matrix, or does not fit 32 bits";
  const char *Negative = "is negative";
  bool ByRows = C.Layout == RowMajor;

  if (!IsTranspose(G.TransA))
    return {Argument::TransA, NotTranspose};
  if (!IsTranspose(G.TransB))
    return {Argument::TransB, NotTranspose};
  if (!IsSize(G.M))
    return {Argument::M, NotSize};
  if (!IsSize(G.N))
    return {Argument::N, NotSize};
  if (!IsSize(G.K))
    return {Argument::K, NotSize};
  if (!Holds(G.Lda, (G.TransA == NoTrans) != ByRows ? G.M : G.K))
    return {Argument::Lda, TooSmall};
  if (C.StrideA < 0)
    return {Argument::StrideA, Negative};
  if (!Holds(G.Ldb, (G.TransB == NoTrans) != ByRows ? G.K : G.N))
    return {Argument::Ldb, TooSmall};
  if (C.StrideB < 0)
    return {Argument::StrideB, Negative};
  if (!Holds(G.Ldc, ByRows ? G.N : G.M))
    return {Argument::Ldc, TooSmall};
  if (C.StrideC < 0)
    return {Argument::StrideC, Negative};
  if (C.Spelling.Shape == Form::Strided &&
      overlap(ByRows ? G.N : G.M, ByRows ? G.M : G.N, G.Ldc, C.StrideC,
              G.Count))
    return {Argument::StrideC, "makes the results overlap"};
  if (G.Count < 0)
    return {Argument::Count, Negative};
  if (!G.Alpha)
    return {Argument::Alpha, "is null"};
  if (!G.Beta)
    return {Argument::Beta, "is null"};
  return {};
}

Fault findFault(const Call &C) {
  if (C.Layout != RowMajor && C.Layout != ColumnMajor)
    return {Argument::Layout, "is neither CblasRowMajor nor CblasColMajor"};
  if (C.NegativeGroupCount)
    return {Argument::GroupCount, "is negative"};
  for (const Group &G : C.Groups)
    if (Fault F = findFault(C, G); F.Why)
      return F;
  return {};
}

} // namespace

bool check(const Call &C) {
  Fault F = findFault(C);
  if (F.Why)
    reject(C, F.Which, F.Why);
  return !F.Why;
}

} // namespace leo::gemm
