// Gives the memory of omp_target_shared_mem_alloc from the shared heap.
//
// libomp ignores the alignment for that allocator, and libomptarget would copy
// the block at each map like any other.

#include <algorithm>
#include <atomic>
#include <cstring>
#include <leo_shared.h>
#include <map>
#include <mutex>
#include <omp.h>

namespace {

std::mutex Lock;
auto &Sizes = *new std::map<void *, size_t>;
std::atomic<bool> AnyBlock{false};

bool isShared(omp_allocator_handle_t Allocator) {
  return (Allocator == omp_null_allocator
              ? omp_get_default_allocator()
              : Allocator) == llvm_omp_target_shared_mem_alloc;
}

void *allocate(size_t Alignment, size_t Size) {
  void *Block =
      Size ? _Offload_shared_aligned_malloc(Size, Alignment) : nullptr;
  if (Block) {
    const std::lock_guard Guard(Lock);
    Sizes[Block] = Size;
    AnyBlock = true;
  }
  return Block;
}

void *allocateZeros(size_t Alignment, size_t Count, size_t Each) {
  size_t Size = 0;
  void *Block = __builtin_mul_overflow(Count, Each, &Size)
                    ? nullptr
                    : allocate(Alignment, Size);
  return Block ? std::memset(Block, 0, Size) : nullptr;
}

/// 0 for a block of libomp's.
size_t sizeOf(void *Block) {
  if (!AnyBlock)
    return 0;
  const std::lock_guard Guard(Lock);
  const auto Found = Sizes.find(Block);
  return Found == Sizes.end() ? 0 : Found->second;
}

} // namespace

extern "C" {

void *__wrap_omp_alloc(size_t Size, omp_allocator_handle_t From) {
  return isShared(From) ? allocate(1, Size) : omp_alloc(Size, From);
}

void *__wrap_omp_aligned_alloc(size_t Alignment, size_t Size,
                               omp_allocator_handle_t From) {
  return isShared(From) ? allocate(Alignment, Size)
                        : omp_aligned_alloc(Alignment, Size, From);
}

void *__wrap_omp_calloc(size_t Count, size_t Each,
                        omp_allocator_handle_t From) {
  return isShared(From) ? allocateZeros(1, Count, Each)
                        : omp_calloc(Count, Each, From);
}

void *__wrap_omp_aligned_calloc(size_t Alignment, size_t Count, size_t Each,
                                omp_allocator_handle_t From) {
  return isShared(From) ? allocateZeros(Alignment, Count, Each)
                        : omp_aligned_calloc(Alignment, Count, Each, From);
}

void __wrap_omp_free(void *Block, omp_allocator_handle_t From) {
  if (!sizeOf(Block))
    return omp_free(Block, From);
  std::unique_lock Guard(Lock);
  Sizes.erase(Block);
  Guard.unlock();
  _Offload_shared_aligned_free(Block);
}

void *__wrap_omp_realloc(void *Old, size_t Size, omp_allocator_handle_t From,
                         omp_allocator_handle_t OldFrom) {
  size_t Kept = sizeOf(Old);
  if (Kept && From == omp_null_allocator)
    From = llvm_omp_target_shared_mem_alloc;
  if (!Kept && Old && Size && From == llvm_omp_target_shared_mem_alloc) {
    // Only libomp knows how much its own block holds.
    Old = omp_realloc(Old, Size, omp_default_mem_alloc, OldFrom);
    OldFrom = omp_default_mem_alloc;
    if (!Old)
      return nullptr;
    Kept = Size;
  }
  if (!Kept && Old)
    return omp_realloc(Old, Size, From, OldFrom);
  void *New = __wrap_omp_alloc(Size, From);
  if (New && Old)
    std::memcpy(New, Old, std::min(Kept, Size));
  if (New || !Size)
    __wrap_omp_free(Old, OldFrom);
  return New;
}
}
