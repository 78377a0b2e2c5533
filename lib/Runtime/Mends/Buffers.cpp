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
#include <unordered_map>
#include <vector>

namespace leo {
namespace {

constexpr size_t MinimumAlignment = 64, HugePage = 2 << 20;

/// The blocks in use, and some freed ones. The hooks see all of libomptarget's
/// malloc calls, so each block is an ordinary one that libc can free.
class Blocks {
public:
  void *allocate(size_t Size) {
    size_t Room = Size;
    size_t Alignment = std::max(MinimumAlignment, AlignmentScope::Current);
    if (Size >= HugePage) {
      Alignment = std::max(Alignment, HugePage);
      Room = (Size + HugePage - 1) & -HugePage;
    }
    std::lock_guard Guard(Lock);
    Block *Found = reuse(Room, Alignment);
    if (!Found && !(Found = obtain(Room, Alignment)))
      return nullptr;
    Found->Size = Size;
    return Found->First;
  }

  /// Returns false if the block is not one of these.
  bool keep(void *Address) {
    std::lock_guard Guard(Lock);
    const auto Found = ByAddress.find(Address);
    if (Found == ByAddress.end())
      return false;
    // After a realloc, which no hook sees, another block may be at this
    // address.
    Found->second->Room =
        std::min(Found->second->Room, malloc_usable_size(Address));
    Found->second->Size = 0;
    Freed.push_back(Found->second);
    FreedBytes += Found->second->Room;
    shrinkTo(MaxBytes);
    return true;
  }

  std::span<const char> holding(const void *Address) {
    std::lock_guard Guard(Lock);
    const auto Found = InOrder.lower_bound(Address);
    if (Found == InOrder.end() ||
        Address >= Found->second.First + Found->second.Size)
      return {};
    return {Found->second.First, Found->second.Size};
  }

private:
  struct Block {
    char *First;
    size_t Room;     ///< libc's own figure would count the padding.
    size_t Size = 0; ///< Of the part in use.
  };

  Block *reuse(size_t Room, size_t Alignment) {
    for (auto B = Freed.rbegin(); B != Freed.rend(); ++B)
      if (Block *Found = *B;
          Found->Room >= Room &&
          Found->Room <= Room + Room / 4 + MinimumAlignment &&
          uintptr_t(Found->First) % Alignment == 0) {
        FreedBytes -= Found->Room;
        Freed.erase(std::next(B).base());
        return Found;
      }
    return nullptr;
  }

  Block *obtain(size_t Room, size_t Alignment) {
    void *Address = nullptr;
    if (posix_memalign(&Address, Alignment, Room)) {
      shrinkTo(0);
      if (posix_memalign(&Address, Alignment, Room))
        return nullptr;
    }
    if (Room >= HugePage)
      madvise(Address, Room, MADV_HUGEPAGE);
    return ByAddress[Address] =
               &(InOrder[Address] = {static_cast<char *>(Address), Room});
  }

  void shrinkTo(size_t Limit) {
    while (FreedBytes > Limit || Freed.size() > MaxBlocks) {
      void *Oldest = Freed.front()->First;
      FreedBytes -= Freed.front()->Room;
      Freed.erase(Freed.begin());
      ByAddress.erase(Oldest);
      InOrder.erase(Oldest);
      std::free(Oldest);
    }
  }

  static constexpr size_t MaxBlocks = 64;
  const size_t MaxBytes = size_t(sysconf(_SC_PHYS_PAGES)) * getpagesize() / 8;
  std::mutex Lock;
  std::map<const void *, Block, std::greater<>> InOrder;
  /// Every region frees something, and must not slow down as buffers pile up.
  std::unordered_map<const void *, Block *> ByAddress;
  std::vector<Block *> Freed; ///< Newest last.
  size_t FreedBytes = 0;
} &All = *new Blocks;

void *allocate(size_t Size) {
  void *Block = Size > PTRDIFF_MAX ? nullptr : All.allocate(Size);
  if (Block)
    check::poison(Block, Size);
  return Block;
}

/// libomptarget also frees what LLVM's containers allocated.
void release(void *Block) {
  if (uintptr_t(Block) % MinimumAlignment || !Block || !All.keep(Block))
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
  return All.holding(Address);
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
