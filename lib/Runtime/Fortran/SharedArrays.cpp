// Arrays that omp_target_shared_mem_alloc puts in shared memory.
//
// Flang's ALLOCATE always calls malloc. The CPU device can address that memory,
// so each device is told that the array is its own device copy, until the
// program frees it.

#include "Fortran/Descriptor.h"
#include "Mends/Rebind.h"
#include "Stop.h"
#include "Symbols.h"
#include <cstdlib>
#include <mutex>
#include <omp.h>
#include <set>

namespace {

std::mutex Lock;
auto &Shared = *new std::set<void *>;

void freeShared(void *Block) {
  std::unique_lock Guard(Lock);
  const bool WasShared = Shared.erase(Block);
  Guard.unlock();
  for (int Device = 0; WasShared && Device < omp_get_num_devices(); ++Device)
    omp_target_disassociate_ptr(Block, Device);
  std::free(Block);
}

} // namespace

extern "C" int64_t leo_fortran_bytes(const leo::fortran::Descriptor *,
                                     const leo::fortran::Descriptor *);

extern "C" void leo_fortran_share(const leo::fortran::Descriptor *Array) {
  if (!leo::deviceCodeIsForCpu())
    leo::stop("omp_target_shared_mem_alloc: Flang cannot allocate an array in "
              "memory that a GPU shares; map it instead");
  const size_t Size = leo_fortran_bytes(Array, nullptr);
  if (!Size)
    return;
  for (int Device = 0; Device < omp_get_num_devices(); ++Device)
    if (omp_target_associate_ptr(Array->First, Array->First, Size, 0, Device))
      leo::stop(
          "omp_target_shared_mem_alloc: the array at %p is already mapped",
          static_cast<void *>(Array->First));
  std::lock_guard Guard(Lock);
  Shared.insert(Array->First);
  leo::rebindIn(__builtin_return_address(0), "free",
                reinterpret_cast<void *>(freeShared));
}
