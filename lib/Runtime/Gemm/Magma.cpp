// MAGMA's gemm routines on the dispatch, and its queues and memory on OpenMP.

#include "Call.h"
#include "Cublas.h"
#include "Residence.h"
#include "Stop.h"
#include "magma_v2.h"
#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <omp.h>
#include <utility>

using namespace leo::gemm;

struct magma_queue {
  int Number;
  Site Where;
};

namespace {

thread_local int CurrentDevice;

/// magma_free is not told which device a block is on.
struct Owners {
  std::mutex Lock;
  std::map<void *, int> Devices;
};

Owners &owners() {
  static auto &All = *new Owners;
  return All;
}

magma_queue &checked(magma_queue_t Queue) {
  if (!Queue)
    leo::stop("a MAGMA routine was given a null queue; call "
              "magma_queue_create first");
  return *Queue;
}

void finish(magma_queue_t Queue) {
  if (Lane *L = checked(Queue).Where.Queue)
    cuda::finish(*L);
}

void copy(size_t M, size_t N, size_t Size, const void *From, size_t LdFrom,
          int FromDevice, void *To, size_t LdTo, int ToDevice) {
  if (LdFrom == M && LdTo == M)
    M *= std::exchange(N, 1);
  for (size_t J = 0; J < N && M; ++J)
    if (omp_target_memcpy(To, From, M * Size, J * LdTo * Size,
                          J * LdFrom * Size, ToDevice, FromDevice))
      leo::stop("a MAGMA copy between the host and a device failed");
}

void checkCopy(int M, int N, int LdFrom, int LdTo) {
  if (M < 0 || N < 0 || LdFrom < M || LdTo < M)
    leo::stop("a MAGMA copy of %d by %d elements has leading dimensions %d and "
              "%d",
              M, N, LdFrom, LdTo);
}

template <class T>
void setPointers(T **Table, T *First, ptrdiff_t Stride, int Count,
                 magma_queue_t Queue) {
  std::vector<T *> Pointers(std::max(Count, 0));
  for (T *&Pointer : Pointers)
    Pointer = std::exchange(First, First + Stride);
  magma_setvector(Count, sizeof(T *), Pointers.data(), 1, Table, 1, Queue);
}

} // namespace

magma_int_t magma_init() { return MAGMA_SUCCESS; }
magma_int_t magma_finalize() { return MAGMA_SUCCESS; }

void magma_getdevice(magma_device_t *Device) { *Device = CurrentDevice; }

void magma_setdevice(magma_device_t Device) { CurrentDevice = Device; }

void magma_getdevices(magma_device_t *Devices, magma_int_t Size,
                      magma_int_t *Count) {
  *Count = std::min(Size, omp_get_num_devices());
  for (int I = 0; I < *Count; ++I)
    Devices[I] = I;
}

magma_trans_t magma_trans_const(char Letter) {
  if (!transposeOf(Letter))
    leo::stop("magma_trans_const('%c'): expected N, T or C", Letter);
  return magma_trans_t(transposeOf(Letter));
}

double magma_wtime() { return omp_get_wtime(); }

double magma_sync_wtime(magma_queue_t Queue) {
  if (Queue)
    finish(Queue);
  return magma_wtime();
}

void magma_queue_create_internal(magma_device_t Device, magma_queue_t *Queue,
                                 const char *, const char *, int) {
  Site Where = remoteSite(Device);
  if (Where.Remote && isCudaDevice(Device))
    Where.Queue = &cuda::takeLane(Device);
  *Queue = new magma_queue{Device, Where};
  CurrentDevice = Device;
}

void magma_queue_destroy_internal(magma_queue_t Queue, const char *,
                                  const char *, int) {
  if (Queue && Queue->Where.Queue)
    cuda::returnLane(*Queue->Where.Queue);
  delete Queue;
}

void magma_queue_sync_internal(magma_queue_t Queue, const char *, const char *,
                               int) {
  magma_sync_wtime(Queue);
}

magma_int_t magma_queue_get_device(magma_queue_t Queue) {
  return checked(Queue).Number;
}

magma_int_t magma_malloc(magma_ptr *Block, size_t Bytes) {
  *Block = omp_target_alloc(std::max<size_t>(Bytes, 1), CurrentDevice);
  if (!*Block)
    return MAGMA_ERR_DEVICE_ALLOC;
  std::lock_guard Guard(owners().Lock);
  owners().Devices[*Block] = CurrentDevice;
  return MAGMA_SUCCESS;
}

magma_int_t magma_free(magma_ptr Block) {
  if (!Block)
    return MAGMA_SUCCESS;
  std::lock_guard Guard(owners().Lock);
  auto Owner = owners().Devices.extract(Block);
  if (!Owner)
    leo::stop("magma_free(%p): magma_malloc did not return this block", Block);
  omp_target_free(Block, Owner.mapped());
  return MAGMA_SUCCESS;
}

magma_int_t magma_malloc_cpu(void **Block, size_t Bytes) {
  return posix_memalign(Block, 64, std::max<size_t>(Bytes, 1))
             ? MAGMA_ERR_HOST_ALLOC
             : MAGMA_SUCCESS;
}

magma_int_t magma_free_cpu(void *Block) {
  std::free(Block);
  return MAGMA_SUCCESS;
}

magma_int_t magma_malloc_pinned(void **Block, size_t Bytes) {
  return magma_malloc_cpu(Block, Bytes);
}

magma_int_t magma_free_pinned(void *Block) { return magma_free_cpu(Block); }

void magma_setmatrix(magma_int_t M, magma_int_t N, magma_int_t Size,
                     const void *Host, magma_int_t Ldh, magma_ptr Device,
                     magma_int_t Ldd, magma_queue_t Queue) {
  checkCopy(M, N, Ldh, Ldd);
  finish(Queue);
  copy(M, N, Size, Host, Ldh, omp_get_initial_device(), Device, Ldd,
       Queue->Number);
}

void magma_getmatrix(magma_int_t M, magma_int_t N, magma_int_t Size,
                     magma_const_ptr Device, magma_int_t Ldd, void *Host,
                     magma_int_t Ldh, magma_queue_t Queue) {
  checkCopy(M, N, Ldd, Ldh);
  finish(Queue);
  copy(M, N, Size, Device, Ldd, Queue->Number, Host, Ldh,
       omp_get_initial_device());
}

#define LEO_RUN(Name, Shape, Type, Count, ...)                                 \
  Group G = {transa, transb, m, n, k, &alpha, Lda, Ldb, &Beta, Ldc, Count};    \
  dispatch({{#Name, Family::Magma, Form::Shape, Element::Type},                \
            checked(Queue).Where,                                              \
            ColumnMajor,                                                       \
            A,                                                                 \
            B,                                                                 \
            C,                                                                 \
            {&G, 1},                                                           \
            __VA_ARGS__});

#define LEO_GEMMS(Name, T, Type)                                               \
  void Name(LEO_MAGMA_SHAPE(T), const T *A, int Lda, const T *B, int Ldb,      \
            T Beta, T *C, int Ldc, magma_queue_t Queue) {                      \
    LEO_RUN(Name, Single, Type, 1)                                             \
  }                                                                            \
  void Name##_batched(LEO_MAGMA_SHAPE(T), const T *const *A, int Lda,          \
                      const T *const *B, int Ldb, T Beta, T **C, int Ldc,      \
                      int Count, magma_queue_t Queue) {                        \
    LEO_RUN(Name##_batched, Tables, Type, Count)                               \
  }                                                                            \
  void Name##_batched_strided(LEO_MAGMA_SHAPE(T), const T *A, int Lda,         \
                              int StrideA, const T *B, int Ldb, int StrideB,   \
                              T Beta, T *C, int Ldc, int StrideC, int Count,   \
                              magma_queue_t Queue) {                           \
    LEO_RUN(Name##_batched_strided, Strided, Type, Count, StrideA, StrideB,    \
            StrideC)                                                           \
  }

#define LEO_TYPED(p, T, Type)                                                  \
  LEO_GEMMS(magma_##p##gemm, T, Type)                                          \
  LEO_GEMMS(magmablas_##p##gemm, T, Type)                                      \
  void magma_##p##set_pointer(T **Table, T *First, int Ld, int Row,            \
                              int Column, int Stride, int Count,               \
                              magma_queue_t Queue) {                           \
    setPointers(Table, First + Row + ptrdiff_t(Column) * Ld, Stride, Count,    \
                Queue);                                                        \
  }

LEO_TYPED(s, float, Float)
LEO_TYPED(d, double, Double)
LEO_TYPED(c, magmaFloatComplex, ComplexFloat)
LEO_TYPED(z, magmaDoubleComplex, ComplexDouble)
