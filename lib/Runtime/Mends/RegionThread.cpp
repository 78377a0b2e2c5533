#include "Mends/RegionThread.h"
#include "Devices.h"
#include "Issue.h"
#include "Stop.h"
#include "Symbols.h"
#include <sys/mman.h>

namespace leo {
namespace {

thread_local constinit char *StackTop = nullptr;

char *regionStack() {
  if (StackTop)
    return StackTop;
  constexpr size_t Guard = 64 << 10;
  static const size_t Size = (regionStackSize() + 2 * Guard - 1) & -Guard;
  void *Block =
      mmap(nullptr, Size, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
  if (Block == MAP_FAILED || mprotect(Block, Guard, PROT_NONE))
    stop("cannot allocate a stack of %zu bytes for a region", Size);
  static thread_local struct Owner {
    ~Owner() {
      // A region that calls exit gets here while it is on this stack.
      const char Here = 0;
      if (!Range(StackTop - Size, Size).holds(&Here))
        munmap(std::exchange(StackTop, nullptr) - Size, Size);
    }
  } Freed;
  return StackTop = static_cast<char *>(Block) + Size;
}

/// swapcontext would add two system calls to every region.
[[gnu::naked]] void callOnStack(const void *, void (*)(const void *), char *) {
  asm("push %rbp\n"
      ".cfi_def_cfa_offset 16\n"
      ".cfi_offset %rbp, -16\n"
      "mov %rsp, %rbp\n"
      ".cfi_def_cfa_register %rbp\n"
      "mov %rdx, %rsp\n"
      "call *%rsi\n"
      "leave\n"
      ".cfi_def_cfa %rsp, 8\n"
      "ret");
}

} // namespace

void runAsDevice(int Device, Settings &Current,
                 const std::function<void()> &Region) {
  const Settings Host = Settings::ofThisThread();
  const int HostDefault = omp_get_default_device();
  Current.replace(Host);
  omp_set_default_device(deviceMark(Device));
  callOnStack(
      &Region,
      [](const void *Call) {
        (*static_cast<const std::function<void()> *>(Call))();
      },
      regionStack());
  omp_set_default_device(HostDefault);
  Current = Settings::ofThisThread();
  Host.replace(Current);
}

void runRegion(int Device, const std::function<void()> &Region) {
  Pipeline &Line = pipelineFor(Device);
  auto Run = [&] { runAsDevice(Device, *Line.Current, Region); };
  // A hand-over costs more than a small region, so skip it if nothing can tell.
  if (omp_get_level() == 0 && Line.Work.idle() && !deviceCodeHasThreadLocals())
    Run();
  else
    Line.Work.push(Run).wait();
}

} // namespace leo
