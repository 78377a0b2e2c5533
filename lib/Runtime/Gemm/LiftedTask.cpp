#include "LiftedTask.h"
#include "Devices.h"
#include "Issue.h"
#include "Mends/RegionThread.h"
#include "Tags.h"
#include "Trace/Directive.h"
#include "leo_gemm.h"
#include <algorithm>
#include <cstring>

extern "C" int32_t __kmpc_global_thread_num(leo::abi::Location *);

namespace leo::gemm {
namespace {

constexpr uint8_t InputDependence = 1;

/// The task that this thread is about to issue. Its address is the depend item.
thread_local constinit struct {
  size_t Size, SharedSize;
  int Device;
  char *Queue;
} Next = {};

/// A task's private values and the addresses of its shared ones. The translator
/// lifts only regions whose values are plain data.
class TaskCopy {
public:
  explicit TaskCopy(const abi::Task &Original)
      : Own(copyOf(&Original, Next.Size)),
        Shared(copyOf(Original.Shared, Next.SharedSize)) {}

  void run() {
    auto *Task = reinterpret_cast<abi::Task *>(Own.data());
    Task->Shared = Shared.data();
    Task->Entry(__kmpc_global_thread_num(nullptr), Task);
  }

private:
  struct alignas(64) Block {
    char Bytes[64];
  };

  static std::vector<Block> copyOf(const void *Data, size_t Size) {
    std::vector<Block> Copy(Size / sizeof(Block) + 1);
    if (Size)
      std::memcpy(Copy.data(), Data, Size);
    return Copy;
  }

  std::vector<Block> Own, Shared;
};

} // namespace

bool takeLiftedTask(abi::Location *Where, int32_t Thread, abi::Task *Task,
                    std::span<const abi::Dependence> Dependences) {
  auto IsMarker = [](const abi::Dependence &D) {
    return D.Address == reinterpret_cast<char *>(&Next);
  };
  if (std::ranges::none_of(Dependences, IsMarker))
    return false;
  TaskCopy Copy(*Task);
  const int Device = Next.Device;
  Order O{Device, Next.Queue};
  std::vector<const char *> Tags;
  for (const abi::Dependence &D : Dependences)
    if (D.Kind == InputDependence)
      O.Accesses.push_back({{D.Address, 0}, Use::LookUp});
    else if (!IsMarker(D))
      Tags.push_back(D.Address);
  abi::__kmpc_omp_task_begin_if0(Where, Thread, Task);
  abi::__kmpc_omp_task_complete_if0(Where, Thread, Task);

  if (!checkDevice(Device)) {
    Copy.run();
    return true;
  }
  const trace::Directive Trace({trace::Kind::Region, Device, Where, nullptr,
                                true, Tags.empty() ? nullptr : Tags.front()});
  std::shared_ptr<Settings> Current = pipelineFor(Device, O.Marker).Current;
  const Event Done = issue(std::move(O), [=]() mutable {
    const trace::Running Traced(Trace);
    // The task's own small regions are in order already.
    runAsDevice(Device, *Current, [&] {
      unordered([&] {
        Copy.run();
        return 0;
      });
    });
  });
  for (const char *Tag : Tags)
    raiseTag(Device, Tag, Done);
  return true;
}

} // namespace leo::gemm

using namespace leo;

char *leo_lifted(int Device, char *Queue) {
  gemm::Next.Device = Device;
  gemm::Next.Queue = Queue;
  return reinterpret_cast<char *>(&gemm::Next);
}

// Only this call says how large a task is.
extern "C" abi::Task *__wrap___kmpc_omp_task_alloc(abi::Location *Where,
                                                   int32_t Thread,
                                                   int32_t Flags, size_t Size,
                                                   size_t SharedSize,
                                                   abi::TaskEntry Entry) {
  gemm::Next.Size = Size;
  gemm::Next.SharedSize = SharedSize;
  return abi::__kmpc_omp_task_alloc(Where, Thread, Flags, Size, SharedSize,
                                    Entry);
}
