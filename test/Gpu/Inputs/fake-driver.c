/* A CUDA driver with one sm_90 device of 64 MB and no kernels, for LLVM's
   plugin to allocate from. */

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Total = 64 << 20, Large = 1 << 20, OutOfMemory = 2, NotFound = 500 };
static size_t held;
static int allocations, pinned;

int fake_allocations(void) { return allocations; }
int fake_pinned(void) { return pinned; }
size_t fake_held(void) { return held; }

int cuMemAlloc_v2(void **result, size_t size) {
  if (held + size > Total)
    return OutOfMemory;
  held += malloc_usable_size(*result = malloc(size));
  allocations += size >= Large;
  return 0;
}
int cuMemFree_v2(void *block) {
  held -= malloc_usable_size(block);
  free(block);
  return 0;
}
int cuMemAllocHost_v2(void **result, size_t size) {
  pinned += size >= Large;
  return posix_memalign(result, 256, size);
}
int cuMemFreeHost(void *block) { return free(block), 0; }

#define GIVES(name, T, value)                                                  \
  int name(T *result) { return *result = (T)(value), 0; }
GIVES(cuDeviceGetCount, int, 1)
GIVES(cuDeviceGet, int, 0)
GIVES(cuCtxGetDevice, int, 0)
GIVES(cuDriverGetVersion, int, 13000)
GIVES(cuDeviceTotalMem_v2, size_t, Total)
GIVES(cuCtxGetLimit, size_t, 1024)
GIVES(cuFuncGetAttribute, int, 1024)
GIVES(cuDevicePrimaryCtxRetain, void *, 8)
GIVES(cuStreamCreate, void *, 8)
GIVES(cuEventCreate, void *, 8)
GIVES(cuModuleLoadDataEx, void *, 8)
GIVES(cuModuleGetFunction, void *, 8)

int cuDeviceGetAttribute(int *result, int attribute) {
  enum { Warp = 10, Major = 75, Minor = 76 };
  *result = attribute == Major   ? 9
            : attribute == Minor ? 0
            : attribute == Warp  ? 32
                                 : 1024;
  return 0;
}
int cuDevicePrimaryCtxGetState(int device, unsigned *flags, int *active) {
  return *flags = *active = 0;
}
int cuGetErrorString(int status, const char **text) { return *text = "fake", 0; }
int cuModuleGetGlobal_v2(void) { return NotFound; }
int cuFuncGetParamInfo(void) { return 1; }

#define COPIES(name)                                                           \
  int name(void *to, const void *from, size_t size) {                          \
    return memcpy(to, from, size), 0;                                          \
  }
COPIES(cuMemcpyDtoHAsync_v2)
COPIES(cuMemcpyHtoDAsync_v2)
