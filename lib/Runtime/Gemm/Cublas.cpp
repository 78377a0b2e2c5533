#include "Cublas.h"
#include "Stop.h"
#include <algorithm>
#include <climits>
#include <cublas_v2.h>
#include <cuda.h>
#include <dlfcn.h>
#include <map>
#include <mutex>
#include <omp.h>
#include <vector>

// CUDA's headers turn many names into versioned ones, so expand before quoting.
#define LEO_QUOTE(Name) #Name
#define LEO_STRING(Name) LEO_QUOTE(Name)
#define LEO_IMPORT(Name)                                                       \
  decltype(&::Name) Name = find<decltype(&::Name)>(Handle, LEO_STRING(Name))

namespace leo::gemm {

struct Lane {
  int Device;
  CUstream Stream = nullptr;
  cublasHandle_t Handle = nullptr;
  /// Device memory for arrays of pointers that a program left on the host.
  CUdeviceptr Tables = 0;
  size_t TableBytes = 0;
};

namespace cuda {
namespace {

constexpr const char *DriverName = "libcuda.so.1";

template <class Pointer> Pointer find(void *Handle, const char *Name) {
  void *Address = dlsym(Handle, Name);
  if (!Address)
    stop("cannot use CUDA: %s", dlerror());
  return reinterpret_cast<Pointer>(Address);
}

void *open(const char *Name, const char *Elsewhere) {
  void *Handle = dlopen(Name, RTLD_LAZY);
  if (!Handle && !(Handle = dlopen(Elsewhere, RTLD_LAZY)))
    stop("gemm on a GPU needs %s: %s", Name, dlerror());
  return Handle;
}

struct Driver {
  void *Handle = open(DriverName, "libcuda.so");
  LEO_IMPORT(cuGetErrorString);
  LEO_IMPORT(cuPointerGetAttributes);
  LEO_IMPORT(cuCtxPushCurrent);
  LEO_IMPORT(cuCtxPopCurrent);
  LEO_IMPORT(cuStreamCreate);
  LEO_IMPORT(cuStreamSynchronize);
  LEO_IMPORT(cuMemAlloc);
  LEO_IMPORT(cuMemFree);
  LEO_IMPORT(cuMemcpyHtoDAsync);
  LEO_IMPORT(cuMemcpyDtoH);
};

#define LEO_IMPORT_GEMMS(P)                                                    \
  LEO_IMPORT(cublas##P##gemm_v2);                                              \
  LEO_IMPORT(cublas##P##gemmBatched);                                          \
  LEO_IMPORT(cublas##P##gemmStridedBatched)

struct Cublas {
  void *Handle =
      open("libcublas.so." LEO_STRING(CUBLAS_VER_MAJOR), LEO_CUBLAS_LIBRARY);
  LEO_IMPORT(cublasCreate_v2);
  LEO_IMPORT(cublasSetStream_v2);
  LEO_IMPORT(cublasGetStatusString);
  LEO_IMPORT_GEMMS(S);
  LEO_IMPORT_GEMMS(D);
  LEO_IMPORT_GEMMS(C);
  LEO_IMPORT_GEMMS(Z);
};

const Driver &driver() {
  static const Driver Loaded;
  return Loaded;
}

const Cublas &cublas() {
  static const Cublas Loaded;
  return Loaded;
}

void require(CUresult Result) {
  if (Result == CUDA_SUCCESS)
    return;
  const char *Text = nullptr;
  driver().cuGetErrorString(Result, &Text);
  stop("gemm failed in CUDA: %s", Text ? Text : "unknown error");
}

void require(cublasStatus_t Status) {
  if (Status != CUBLAS_STATUS_SUCCESS)
    stop("gemm failed in cuBLAS: %s", cublas().cublasGetStatusString(Status));
}

struct Gpu {
  CUcontext Context;
  std::vector<Lane *> Idle;
};

std::mutex Lock;

/// Never destroyed: the driver may be gone by the time that would happen.
Gpu &gpu(int Device) {
  static auto &Gpus = *new std::map<int, Gpu>;
  std::lock_guard Guard(Lock);
  return Gpus[Device];
}

/// Makes libomptarget's context for a device the calling thread's for a while.
struct InContext {
  explicit InContext(int Device) {
    require(driver().cuCtxPushCurrent(gpu(Device).Context));
  }
  ~InContext() {
    CUcontext Popped;
    require(driver().cuCtxPopCurrent(&Popped));
  }
};

struct Allocation {
  CUcontext Context = nullptr;
  unsigned Type = 0;
  const char *Start = nullptr;
  size_t Size = 0;
};

/// Unlike its singular, this query succeeds for memory that CUDA does not know,
/// and leaves the answers null.
Allocation describe(const void *Address) {
  Allocation A;
  CUpointer_attribute Questions[] = {
      CU_POINTER_ATTRIBUTE_CONTEXT, CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
      CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE};
  void *Answers[] = {&A.Context, &A.Type, &A.Start, &A.Size};
  if (driver().cuPointerGetAttributes(4, Questions, Answers,
                                      CUdeviceptr(Address)) != CUDA_SUCCESS ||
      A.Type != CU_MEMORYTYPE_DEVICE)
    return {};
  return A;
}

cublasOperation_t operation(Op O) {
  if (O == Op::None)
    return CUBLAS_OP_N;
  return O == Op::Transpose ? CUBLAS_OP_T : CUBLAS_OP_C;
}

/// cuBLAS reads arrays of pointers on the device, so this sends those that are
/// not there. The stream orders the copy after the last use of the space.
void uploadTables(Lane &L, Batch &B) {
  size_t Bytes = B.Count * sizeof(char *);
  CUdeviceptr Offset = 0;
  for (Operand *X : {&B.A, &B.B, &B.C}) {
    if (describe(X->Table).Size)
      continue;
    if (L.TableBytes < 3 * Bytes) {
      require(driver().cuStreamSynchronize(L.Stream));
      if (L.Tables)
        require(driver().cuMemFree(L.Tables));
      L.TableBytes = std::max(3 * Bytes, 2 * L.TableBytes);
      require(driver().cuMemAlloc(&L.Tables, L.TableBytes));
    }
    // From pageable memory, this returns once the source has been read.
    require(driver().cuMemcpyHtoDAsync(L.Tables + Offset, X->Table, Bytes,
                                       L.Stream));
    X->Table = reinterpret_cast<char *const *>(L.Tables + Offset);
    Offset += Bytes;
  }
}

/// Alpha and beta are passed on the host, which is a handle's default mode, and
/// are read before the call returns.
template <class T>
cublasStatus_t launch(const Lane &L, const Batch &B, auto Single, auto Batched,
                      auto Strided) {
  StoredScalar Alpha(B.Type, B.Alpha), Beta(B.Type, B.Beta);
  auto Call = [&](auto Routine, auto... Rest) {
    return Routine(L.Handle, operation(B.OpA), operation(B.OpB), B.M, B.N, B.K,
                   reinterpret_cast<const T *>(&Alpha), Rest...);
  };
  auto Base = [](const Operand &X) { return reinterpret_cast<T *>(X.Base); };
  auto Table = [](const Operand &X) {
    return reinterpret_cast<T *const *>(X.Table);
  };
  auto Stride = [](const Operand &X) { return X.Stride / sizeof(T); };
  const T *Scale = reinterpret_cast<const T *>(&Beta);

  if (B.C.Table)
    return Call(Batched, Table(B.A), B.A.Ld, Table(B.B), B.B.Ld, Scale,
                Table(B.C), B.C.Ld, B.Count);
  if (B.Count > 1)
    return Call(Strided, Base(B.A), B.A.Ld, Stride(B.A), Base(B.B), B.B.Ld,
                Stride(B.B), Scale, Base(B.C), B.C.Ld, Stride(B.C), B.Count);
  return Call(Single, Base(B.A), B.A.Ld, Base(B.B), B.B.Ld, Scale, Base(B.C),
              B.C.Ld);
}

cublasStatus_t launch(const Lane &L, const Batch &B) {
#define LEO_LAUNCH(T, P)                                                       \
  launch<T>(L, B, cublas().cublas##P##gemm_v2,                                 \
            cublas().cublas##P##gemmBatched,                                   \
            cublas().cublas##P##gemmStridedBatched)
  switch (B.Type) {
  case Element::Float:
    return LEO_LAUNCH(float, S);
  case Element::Double:
    return LEO_LAUNCH(double, D);
  case Element::ComplexFloat:
    return LEO_LAUNCH(cuComplex, C);
  case Element::ComplexDouble:
    return LEO_LAUNCH(cuDoubleComplex, Z);
  }
}

} // namespace

bool adopt(int Device) {
  // libomptarget has loaded the driver if any device is CUDA's.
  if (!dlopen(DriverName, RTLD_LAZY | RTLD_NOLOAD))
    return false;
  // OpenMP cannot name a device's context, but its memory can.
  void *Probe = omp_target_alloc(1, Device);
  gpu(Device).Context = describe(Probe).Context;
  omp_target_free(Probe, Device);
  return gpu(Device).Context;
}

const char *whyNotAdopted() { return "nor an NVIDIA GPU"; }

std::span<const char> memoryAround(int Device, const void *Address) {
  InContext Scope(Device);
  Allocation A = describe(Address);
  return {A.Start, A.Size};
}

void fetch(int Device, void *To, const void *From, size_t Bytes) {
  InContext Scope(Device);
  require(driver().cuMemcpyDtoH(To, CUdeviceptr(From), Bytes));
}

Lane &takeLane(int Device) {
  std::vector<Lane *> &Idle = gpu(Device).Idle;
  if (std::lock_guard Guard(Lock); !Idle.empty()) {
    Lane *L = Idle.back();
    Idle.pop_back();
    return *L;
  }
  InContext Scope(Device);
  auto *L = new Lane{Device};
  require(driver().cuStreamCreate(&L->Stream, CU_STREAM_NON_BLOCKING));
  require(cublas().cublasCreate_v2(&L->Handle));
  require(cublas().cublasSetStream_v2(L->Handle, L->Stream));
  return *L;
}

void finish(Lane &L) {
  InContext Scope(L.Device);
  require(driver().cuStreamSynchronize(L.Stream));
}

void returnLane(Lane &L) {
  finish(L);
  std::vector<Lane *> &Idle = gpu(L.Device).Idle;
  std::lock_guard Guard(Lock);
  Idle.push_back(&L);
}

void run(int Device, Lane *Queue, std::span<const Batch> Batches) {
  Lane &L = Queue ? *Queue : takeLane(Device);
  InContext Scope(Device);
  for (Batch B : Batches) {
    if (B.Count > INT_MAX)
      stop("cuBLAS takes at most %d products in a batch", INT_MAX);
    // With no terms, A and B were not looked for. cuBLAS will not read them,
    // but may check that they are there.
    if (B.K == 0) {
      B.A = {B.C.Table, B.C.Base, 0, B.A.Ld};
      B.B = {B.C.Table, B.C.Base, 0, B.B.Ld};
    }
    if (B.C.Table)
      uploadTables(L, B);
    require(launch(L, B));
  }
  if (!Queue)
    returnLane(L);
}

} // namespace cuda
} // namespace leo::gemm
