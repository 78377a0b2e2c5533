#include "Mends/Buffers.h"
#include "Check/Check.h"
#include "Mends/Rebind.h"
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <malloc.h>
#include <map>
#include <mutex>
#include <sys/mman.h>
#include <unistd.h>
#include <vector>

namespace leo {
namespace {

constexpr size_t MinimumAlignment = 64, HugePage = 2 << 20;

/// Freed blocks, newest last. The hooks see all of libomptarget's malloc calls,
/// so each block stays an ordinary one that libc can free or reallocate.
class BlockCache {
public:
  void *take(size_t Size, size_t Alignment) {
    std::lock_guard Guard(Lock);
    for (auto B = Blocks.rbegin(); B != Blocks.rend(); ++B)
      if (B->Size >= Size && B->Size <= Size + Size / 4 + MinimumAlignment &&
          (uintptr_t(B->Address) & (Alignment - 1)) == 0) {
        void *Address = B->Address;
        Bytes -= B->Size;
        Blocks.erase(std::next(B).base());
        return Address;
      }
    return nullptr;
  }

  void give(void *Address) {
    const size_t Size = malloc_usable_size(Address);
    std::lock_guard Guard(Lock);
    Blocks.push_back({Address, Size});
    Bytes += Size;
    shrinkTo(MaxBytes);
  }

  void clear() {
    std::lock_guard Guard(Lock);
    shrinkTo(0);
  }

private:
  void shrinkTo(size_t Limit) {
    while (Bytes > Limit || Blocks.size() > MaxBlocks) {
      std::free(Blocks.front().Address);
      Bytes -= Blocks.front().Size;
      Blocks.erase(Blocks.begin());
    }
  }

  struct Block {
    void *Address;
    size_t Size;
  };
  static constexpr size_t MaxBlocks = 64;
  const size_t MaxBytes = size_t(sysconf(_SC_PHYS_PAGES)) * getpagesize() / 8;
  std::mutex Lock;
  std::vector<Block> Blocks;
  size_t Bytes = 0;
} &Cache = *new BlockCache;

std::mutex LiveLock;
auto &LiveSizes = *new std::map<const char *, size_t, std::greater<>>;

void *obtain(size_t Size) {
  if (Size > PTRDIFF_MAX)
    return nullptr;
  size_t Alignment = std::max(MinimumAlignment, AlignmentScope::Current);
  const bool IsHuge = Size >= HugePage;
  if (IsHuge) {
    Alignment = std::max(Alignment, HugePage);
    Size = (Size + HugePage - 1) & -HugePage;
  }
  void *Block = Cache.take(Size, Alignment);
  if (Block)
    return Block;
  if (posix_memalign(&Block, Alignment, Size)) {
    Cache.clear();
    if (posix_memalign(&Block, Alignment, Size))
      return nullptr;
  }
  if (IsHuge)
    madvise(Block, Size, MADV_HUGEPAGE);
  return Block;
}

void *allocate(size_t Size) {
  void *Block = obtain(Size);
  if (Block)
    check::poison(Block, Size);
  std::lock_guard Guard(LiveLock);
  if (Block)
    LiveSizes[static_cast<char *>(Block)] = Size;
  return Block;
}

bool forget(void *Block) {
  std::lock_guard Guard(LiveLock);
  return LiveSizes.erase(static_cast<char *>(Block));
}

/// libomptarget also frees what LLVM's containers allocated, at every region.
/// Those blocks would push the buffers out of the cache.
void release(void *Block) {
  if (uintptr_t(Block) % MinimumAlignment == 0 && forget(Block))
    Cache.give(Block);
  else
    std::free(Block);
}

/// libomptarget's own pool of small blocks would ignore the alignment asked
/// for.
const char *readSetting(const char *Name) {
  return std::strcmp(Name, "LIBOMPTARGET_MEMORY_MANAGER_THRESHOLD") == 0
             ? "0"
             : std::getenv(Name);
}

} // namespace

std::span<const char> cpuBufferAt(const void *Address) {
  std::lock_guard Guard(LiveLock);
  const auto Found = LiveSizes.lower_bound(static_cast<const char *>(Address));
  if (Found == LiveSizes.end() || Address >= Found->first + Found->second)
    return {};
  return {Found->first, Found->second};
}

void takeOverCpuBuffers() {
  static std::once_flag Once;
  std::call_once(Once, [] {
    rebind("malloc", reinterpret_cast<void *>(allocate));
    rebind("free", reinterpret_cast<void *>(release));
    rebind("getenv", reinterpret_cast<void *>(readSetting));
  });
}

} // namespace leo
