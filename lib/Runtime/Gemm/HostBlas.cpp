#include "HostBlas.h"
#include "Stop.h"
#include <dlfcn.h>
#include <mutex>

namespace leo::gemm::blas {
namespace {

struct Library {
  // The Fortran routines: some CBLAS layers would call back into libleo's.
  void (*Gemm[4])(const Op *, const Op *, const int *, const int *, const int *,
                  const void *, const void *, const int *, const void *,
                  const int *, const void *, void *, const int *, size_t,
                  size_t);
  // OpenBLAS alone has a pool. MKL and BLIS see that they are called from an
  // OpenMP team.
  int (*GetThreads)();
  void (*SetThreads)(int);

  Library() {
    void *Handle = dlopen(LEO_BLAS_LIBRARY, RTLD_LAZY);
    if (!Handle)
      stop("cannot load the host BLAS: %s", dlerror());
    auto Find = [&]<class F>(F *&Function, const char *Name) {
      return Function = reinterpret_cast<F *>(dlsym(Handle, Name));
    };
    int I = 0;
    for (const char *Name : {"sgemm_", "dgemm_", "cgemm_", "zgemm_"})
      if (!Find(Gemm[I++], Name))
        stop("the host BLAS %s has no %s", LEO_BLAS_LIBRARY, Name);
    Find(GetThreads, "openblas_get_num_threads");
    Find(SetThreads, "openblas_set_num_threads");
  }
};

const Library &library() {
  static const Library Loaded;
  return Loaded;
}

std::mutex PoolLock;
int Holders;   ///< Live Unthreaded objects.
int SavedSize; ///< What the pool returns to when there are none.

} // namespace

const char *name() { return LEO_BLAS_NAME; }

void multiply(const Batch &B, int64_t Product, Block Part) {
  ptrdiff_t Size = sizeOf(B.Type);
  ptrdiff_t Row = Part.Row * Size, Column = Part.Column * Size;
  StoredScalar Alpha(B.Type, B.Alpha), Beta(B.Type, B.Beta);
  library().Gemm[int(B.Type)](
      &B.OpA, &B.OpB, &Part.Rows, &Part.Columns, &B.K, &Alpha,
      B.A.at(Product) + Row * (B.OpA == Op::None ? 1 : B.A.Ld), &B.A.Ld,
      B.B.at(Product) + Column * (B.OpB == Op::None ? B.B.Ld : 1), &B.B.Ld,
      &Beta, B.C.at(Product) + Row + Column * B.C.Ld, &B.C.Ld, 1, 1);
}

int poolSize() { return library().GetThreads ? library().GetThreads() : 0; }

void resizePool(int Threads) {
  if (!dlopen(LEO_BLAS_LIBRARY, RTLD_LAZY | RTLD_NOLOAD) || !poolSize())
    return;
  std::lock_guard Guard(PoolLock);
  if (Holders)
    SavedSize = Threads;
  else
    library().SetThreads(Threads);
}

Unthreaded::Unthreaded() {
  if (!poolSize())
    return;
  std::lock_guard Guard(PoolLock);
  if (Holders++ == 0) {
    SavedSize = poolSize();
    library().SetThreads(1);
  }
}

Unthreaded::~Unthreaded() {
  if (!poolSize())
    return;
  std::lock_guard Guard(PoolLock);
  if (--Holders == 0)
    library().SetThreads(SavedSize);
}

} // namespace leo::gemm::blas
