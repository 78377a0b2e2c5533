// The shared heap. Each block is entered in every device's address table as its
// own copy, so that a region which maps an object in it, as it does `*this`,
// works on that object and not on a second one.

#include "Devices.h"
#include <algorithm>
#include <bit>
#include <cstdint>
#include <leo_shared.h>
#include <mutex>
#include <omp.h>

// What llvm_omp_target_shared_mem_alloc calls. The allocator itself uses the
// default device, which in a region is no device's number.
extern "C" void *llvm_omp_target_alloc_shared(size_t Size, int Device);
extern "C" void llvm_omp_target_free_shared(void *Block, int Device);

namespace {

constexpr size_t VectorAlignment = 64;

int owningDevice() {
  const std::vector<int> &Devices = leo::visibleDevices();
  return Devices.empty() ? omp_get_initial_device() : Devices.front();
}

/// Where a block notes the allocation that holds it.
void *&allocationOf(void *Block) { return static_cast<void **>(Block)[-1]; }

} // namespace

void *_Offload_shared_aligned_malloc(leo_size Size, leo_size Alignment) {
  if (Size > PTRDIFF_MAX / 2 || Alignment > PTRDIFF_MAX / 4)
    return nullptr;
  Alignment = std::bit_ceil(std::max(Alignment, VectorAlignment));
  Size = (Size / VectorAlignment + 1) * VectorAlignment;
  char *Allocation = static_cast<char *>(
      llvm_omp_target_alloc_shared(Size + Alignment, owningDevice()));
  if (!Allocation)
    return nullptr;
  void *Block = Allocation + Alignment - uintptr_t(Allocation) % Alignment;
  allocationOf(Block) = Allocation;
  for (int Device : leo::visibleDevices())
    omp_target_associate_ptr(Block, Block, Size, 0, Device);
  return Block;
}

void _Offload_shared_aligned_free(void *Block) {
  if (!Block)
    return;
  for (int Device : leo::visibleDevices())
    omp_target_disassociate_ptr(Block, Device);
  llvm_omp_target_free_shared(allocationOf(Block), owningDevice());
}

void *_Offload_shared_malloc(leo_size Size) {
  return _Offload_shared_aligned_malloc(Size, VectorAlignment);
}

void _Offload_shared_free(void *Block) { _Offload_shared_aligned_free(Block); }
