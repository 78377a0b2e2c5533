// The BLAS that the build was configured with. It is loaded at the first large
// product, so that other programs pay for neither it nor its threads.

#ifndef LEO_RUNTIME_GEMM_HOSTBLAS_H
#define LEO_RUNTIME_GEMM_HOSTBLAS_H

#include "Batch.h"

namespace leo::gemm::blas {

const char *name();

/// A rectangle of a result.
struct Block {
  int Row, Rows, Column, Columns;
};

/// Computes a block of one product of the batch.
void multiply(const Batch &B, int64_t Product, Block Part);

/// The size of the BLAS's own pool of threads, or 0 if it has none.
int poolSize();

/// Resizes that pool, if the program has loaded the BLAS.
void resizePool(int Threads);

/// Keeps each call on the thread that makes it, while any of these lives.
struct Unthreaded {
  Unthreaded();
  ~Unthreaded();
  Unthreaded(const Unthreaded &) = delete;
};

} // namespace leo::gemm::blas

#endif
