// Stands in for the CUDA driver and cuBLAS. Its device memory is whatever
// libomptarget or cuMemAlloc allocated. It aborts when a rule of theirs is
// broken, and multiplies on the host. It is compiled against the real headers.

#include "Mends/Buffers.h"
#include <cassert>
#include <cstdio>
#include <cstring>
#include <cublas_v2.h>
#include <cuda.h>
#include <leo_gemm.h>
#include <omp.h>

static CUcontext const TheContext = reinterpret_cast<CUcontext>(1);
static thread_local int Pushed;
static int Handles, Unsynchronised;

static bool onDevice(const void *P) { return !leo::cpuBufferAt(P).empty(); }

[[gnu::destructor]] static void report() {
  std::printf("handles %d, calls not waited for %d\n", Handles, Unsynchronised);
}

CUresult cuGetErrorString(CUresult, const char **) { return CUDA_SUCCESS; }
CUresult cuCtxPushCurrent(CUcontext C) {
  assert(C == TheContext);
  return ++Pushed, CUDA_SUCCESS;
}
CUresult cuCtxPopCurrent(CUcontext *) { return --Pushed, CUDA_SUCCESS; }
CUresult cuStreamCreate(CUstream *, unsigned) { return CUDA_SUCCESS; }
CUresult cuStreamSynchronize(CUstream) {
  return Unsynchronised = 0, CUDA_SUCCESS;
}
CUresult cuMemAlloc(CUdeviceptr *P, size_t Size) {
  assert(Pushed);
  return *P = CUdeviceptr(omp_target_alloc(Size, 0)), CUDA_SUCCESS;
}
CUresult cuMemFree(CUdeviceptr P) {
  assert(!Unsynchronised);
  return omp_target_free((void *)P, 0), CUDA_SUCCESS;
}
CUresult cuMemcpyHtoDAsync(CUdeviceptr To, const void *From, size_t Size,
                           CUstream) {
  assert(Pushed && onDevice((char *)To + Size - 1) && !onDevice(From));
  return std::memcpy((void *)To, From, Size), CUDA_SUCCESS;
}
CUresult cuMemcpyDtoH(void *To, CUdeviceptr From, size_t Size) {
  assert(Pushed && onDevice((void *)From));
  return std::memcpy(To, (void *)From, Size), CUDA_SUCCESS;
}
CUresult cuPointerGetAttributes(unsigned Count, CUpointer_attribute *Questions,
                                void **Answers, CUdeviceptr P) {
  std::span<const char> Block = leo::cpuBufferAt((void *)P);
  for (unsigned I = 0; I < Count && !Block.empty(); ++I) {
    if (Questions[I] == CU_POINTER_ATTRIBUTE_CONTEXT)
      *(CUcontext *)Answers[I] = TheContext;
    if (Questions[I] == CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
      *(unsigned *)Answers[I] = CU_MEMORYTYPE_DEVICE;
    if (Questions[I] == CU_POINTER_ATTRIBUTE_RANGE_START_ADDR)
      *(const void **)Answers[I] = Block.data();
    if (Questions[I] == CU_POINTER_ATTRIBUTE_RANGE_SIZE)
      *(size_t *)Answers[I] = Block.size();
  }
  return CUDA_SUCCESS;
}

cublasStatus_t cublasCreate(cublasHandle_t *) {
  assert(Pushed);
  return ++Handles, CUBLAS_STATUS_SUCCESS;
}
cublasStatus_t cublasSetStream(cublasHandle_t, cudaStream_t) {
  return CUBLAS_STATUS_SUCCESS;
}
const char *cublasGetStatusString(cublasStatus_t) { return ""; }

#define SHAPE(T)                                                               \
  cublasHandle_t H, cublasOperation_t TA, cublasOperation_t TB, int M, int N,  \
      int K, const T *Alpha
#define GEMMS(P, p, T)                                                         \
  cublasStatus_t cublas##P##gemm_v2(SHAPE(T), const T *A, int Lda, const T *B, \
                                    int Ldb, const T *Beta, T *C, int Ldc) {   \
    assert(Pushed && !onDevice(Alpha) && !onDevice(Beta));                     \
    assert(onDevice(A) && onDevice(B) && onDevice(C));                         \
    leo_##p##gemm_f77(LEO_HOST, &"NTC"[TA], &"NTC"[TB], &M, &N, &K, Alpha, A,  \
                      &Lda, B, &Ldb, Beta, C, &Ldc);                           \
    return ++Unsynchronised, CUBLAS_STATUS_SUCCESS;                            \
  }                                                                            \
  cublasStatus_t cublas##P##gemmBatched(                                       \
      SHAPE(T), const T *const A[], int Lda, const T *const B[], int Ldb,      \
      const T *Beta, T *const C[], int Ldc, int Count) {                       \
    assert(onDevice(A) && onDevice(B) && onDevice(C));                         \
    for (int I = 0; I < Count; ++I)                                            \
      cublas##P##gemm_v2(H, TA, TB, M, N, K, Alpha, A[I], Lda, B[I], Ldb,      \
                         Beta, C[I], Ldc);                                     \
    return CUBLAS_STATUS_SUCCESS;                                              \
  }                                                                            \
  cublasStatus_t cublas##P##gemmStridedBatched(                                \
      SHAPE(T), const T *A, int Lda, long long SA, const T *B, int Ldb,        \
      long long SB, const T *Beta, T *C, int Ldc, long long SC, int Count) {   \
    for (int I = 0; I < Count; ++I)                                            \
      cublas##P##gemm_v2(H, TA, TB, M, N, K, Alpha, A + I * SA, Lda,           \
                         B + I * SB, Ldb, Beta, C + I * SC, Ldc);              \
    return CUBLAS_STATUS_SUCCESS;                                              \
  }
GEMMS(S, s, float)
GEMMS(D, d, double)
GEMMS(C, c, cuComplex)
GEMMS(Z, z, cuDoubleComplex)
