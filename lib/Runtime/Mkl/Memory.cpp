// mkl_malloc and its statistics.

#include "mkl_service.h"
#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <malloc.h>

namespace {

constexpr int DefaultAlignment = 64;

std::atomic<long long> Bytes, Peak;
std::atomic<int> Blocks;
std::atomic<bool> PeakEnabled;

void count(void *Block, int Sign) {
  Blocks += Sign;
  long long Now = Bytes += Sign * (long long)malloc_usable_size(Block);
  for (long long Seen = Peak;
       Seen < Now && !Peak.compare_exchange_weak(Seen, Now);) {
  }
}

} // namespace

void *MKL_malloc(size_t Size, int Alignment) {
  if (Alignment < DefaultAlignment || !std::has_single_bit(unsigned(Alignment)))
    Alignment = DefaultAlignment;
  void *Block;
  if (posix_memalign(&Block, Alignment, Size))
    return nullptr;
  count(Block, 1);
  return Block;
}

void *MKL_calloc(size_t Count, size_t Size, int Alignment) {
  if (__builtin_mul_overflow(Count, Size, &Size))
    return nullptr;
  void *Block = MKL_malloc(Size, Alignment);
  return Block ? std::memset(Block, 0, Size) : nullptr;
}

void *MKL_realloc(void *Old, size_t Size) {
  // The alignment that was asked for is at most the one that the block has.
  int Alignment = 1 << std::min(std::countr_zero(uintptr_t(Old)), 21);
  void *New = Size ? MKL_malloc(Size, Old ? Alignment : 0) : nullptr;
  if (New && Old)
    std::memcpy(New, Old, std::min(Size, malloc_usable_size(Old)));
  if (New || !Size)
    MKL_free(Old);
  return New;
}

void MKL_free(void *Block) {
  if (Block)
    count(Block, -1);
  free(Block);
}

long long MKL_Mem_Stat(int *Count) {
  *Count = Blocks;
  return Bytes;
}

long long MKL_Peak_Mem_Usage(int Mode) {
  if (Mode == MKL_PEAK_MEM_ENABLE || Mode == MKL_PEAK_MEM_DISABLE) {
    PeakEnabled = Mode == MKL_PEAK_MEM_ENABLE;
    Peak = Bytes.load();
    return 0;
  }
  if (!PeakEnabled)
    return -1;
  return Mode == MKL_PEAK_MEM_RESET ? Peak.exchange(Bytes) : Peak.load();
}

// No buffers are kept between calls.
void MKL_Free_Buffers() {}
void MKL_Thread_Free_Buffers() {}
int MKL_Disable_Fast_MM() { return 1; }
void MKL_Finalize() {}
