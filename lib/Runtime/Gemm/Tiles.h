// What each instruction set offers the small products: a kernel for every shape
// of tile. Tiles.cpp is compiled once for each set.

#ifndef LEO_RUNTIME_GEMM_TILES_H
#define LEO_RUNTIME_GEMM_TILES_H

#include "Batch.h"

namespace leo::gemm::small {

/// The same tile of several products. Distances are in bytes. A is neither
/// transposed nor conjugated.
struct TileJob {
  char *const *A, *const *B, *const *C;
  int Count, K;
  ptrdiff_t Lda, Ldc;
  ptrdiff_t RowStepB, ColumnStepB; ///< Between the elements of op(B).
  ptrdiff_t StartA, StartB, StartC;
  /// Where the last vector of a column starts. It overlaps the one before it
  /// when the rows do not fill it, so no access leaves a matrix.
  ptrdiff_t LastVector;
  Scalar Alpha, Beta;
  bool ConjugateB;
};

using TileKernel = void(const TileJob &);

/// Writes op(A) of one product, with no gaps between its columns.
using PackKernel = void(const Batch &, const char *A, char *Out);

constexpr int MaxVectors = 4, MaxColumns = 8, Widths = 5;

/// The kernels whose columns are the same number of vectors of one width.
struct TileFamily {
  int Widest;                      ///< In columns; 0 if there are no kernels.
  TileKernel *Kernels[MaxColumns]; ///< By columns, less one.
};

struct ElementKernels {
  /// By the logarithm of the elements in a vector, then by vectors less one.
  TileFamily Families[Widths][MaxVectors];
  PackKernel *Pack;
};

struct KernelSet {
  int VectorBytes;
  int Vectors; ///< The most in a column of a tile.
  ElementKernels ByElement[4];
};

extern const KernelSet PortableKernels, Avx2Kernels, Avx512Kernels;

} // namespace leo::gemm::small

#endif
