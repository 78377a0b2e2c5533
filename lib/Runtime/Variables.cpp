// Variables whose device copy has a value of its own between directives.

#include "Construct.h"
#include "Devices.h"
#include "Stop.h"
#include <algorithm>
#include <leo.h>
#include <mutex>
#include <set>

struct leo_kept {
  leo_kept *Next;
  int Device;
  leo::Range Host;
};

namespace leo {
namespace {

std::mutex Lock;
auto &KeptForGood = *new std::set<std::pair<int, uintptr_t>>;
/// Trailing zeros are dropped, since most statics are nothing else.
auto &InitialValues = *new std::map<uintptr_t, std::vector<char>>;

bool isNew(leo_frame *Frame, int Device, Range Host) {
  if (!Frame)
    return KeptForGood.emplace(Device, Host.Begin).second;
  for (const leo_kept *K = *Frame; K; K = K->Next)
    if (K->Device == Device && K->Host.Begin == Host.Begin &&
        K->Host.End == Host.End)
      return false;
  *Frame = new leo_kept{*Frame, Device, Host};
  return true;
}

/// Whether Host is a null pointer inside an object that the frame keeps.
bool isUnsetMember(const leo_frame *Frame, int Device, Range Host) {
  const void *Member = reinterpret_cast<void *>(Host.Begin), *Value = Member;
  for (const leo_kept *K = Frame ? *Frame : nullptr; K; K = K->Next)
    if (K->Device == Device && K->Host.holds(Member) &&
        K->Host.size() > Host.size() && Host.size() == sizeof Value)
      copyToHost(Device, static_cast<void *>(&Value),
                 deviceAddress(Device, Member), sizeof Value);
  return !Value;
}

template <class Function>
void keep(leo_frame *Frame, int Device, Range Host, Function InitialValue) {
  checkDevice(Device);
  std::lock_guard Guard(Lock);
  if (!isNew(Frame, Device, Host))
    return;
  const void *Variable = reinterpret_cast<void *>(Host.Begin);
  issue({Device, nullptr, {{Host, Use::Allocate}}}, [&] {
    const bool Existed = omp_target_is_present(Variable, Device);
    Construct::change(Construct::Enter, Device, Host);
    if (Existed && !isUnsetMember(Frame, Device, Host))
      return;
    std::vector<char> Value = InitialValue();
    Value.resize(Host.size());
    copyToDevice(Device, deviceAddress(Device, Variable), Value.data(),
                 Value.size());
  });
}

std::vector<char> bytesAt(const volatile void *First, size_t Size) {
  const char *Begin = static_cast<char *>(const_cast<void *>(First));
  return {Begin, Begin + Size};
}

} // namespace
} // namespace leo

using namespace leo;

void leo_keep(leo_frame *Frame, int Device, const volatile void *Variable,
              leo_size Size) {
  keep(Frame, Device, {Variable, Size}, [&] {
    if (Frame)
      return std::vector<char>();
    const auto Found = InitialValues.find(uintptr_t(Variable));
    return Found == InitialValues.end() ? bytesAt(Variable, Size)
                                        : Found->second;
  });
}

void leo_keep_pointer(leo_frame *Frame, int Device, const void *Pointer) {
  keep(Frame, Device, {Pointer, sizeof Pointer}, [&] {
    void *Value =
        findDeviceAddress(*static_cast<void *const *>(Pointer), Device);
    return bytesAt(&Value, sizeof Value);
  });
}

void leo_remember(const volatile void *Variable, leo_size Size) {
  std::lock_guard Guard(Lock);
  auto [Entry, IsFirst] = InitialValues.try_emplace(uintptr_t(Variable));
  if (!IsFirst)
    return;
  while (Size && !static_cast<const volatile char *>(Variable)[Size - 1])
    --Size;
  Entry->second = bytesAt(Variable, Size);
}

void leo_end_frame(leo_frame *Frame) {
  while (const std::unique_ptr<leo_kept> K{*Frame}) {
    *Frame = K->Next;
    const std::vector<Access> Accesses = {{K->Host, Use::Release}};
    // A function may return while its signalled regions are still running.
    issue({K->Device, mustWait(K->Device, Accesses) ? &leo_regions : nullptr,
           Accesses},
          [Device = K->Device, Host = K->Host] {
            Construct::change(Construct::Exit, Device, Host);
          });
  }
}

void leo_attach(int Device, char *Queue, const void *Pointer,
                const volatile void *Inside) {
  checkDevice(Device);
  void *Host = *static_cast<void *const *>(Pointer);
  void *Anchor = const_cast<void *>(Inside);
  if (!findBuffer(Device, Anchor) && !findDeviceAddress(Anchor, Device))
    stop("cannot find data associated with pointer variable %p", Host);
  // A pointer is set in the order of the regions that read it.
  if (!Queue)
    pipelineFor(Device).Work.last().wait();
  else if (Queue == &leo_copies && !pipelineFor(Device).Work.idle())
    Queue = &leo_regions;
  issue(
      {Device,
       Queue,
       {{{Pointer, sizeof Host}, Use::Copy}, {{Inside, 0}, Use::LookUp}}},
      [=] {
        void *Slot = findDeviceAddress(Pointer, Device);
        if (!Slot)
          return;
        char *Found = static_cast<char *>(findDeviceAddress(Anchor, Device));
        if (Found && !Queue) {
          // Told of it, libomptarget shields the pointer from copies of the
          // object that holds it. It skips a write that it thinks redundant.
          void *Base = const_cast<void *>(Pointer), *First = Anchor;
          int64_t Size = sizeof Base, Flags = abi::Attach | abi::Always;
          abi::__tgt_target_data_begin_mapper(nullptr, Device, 1, &Base, &First,
                                              &Size, &Flags, nullptr, nullptr);
        }
        const uintptr_t Value =
            Found ? uintptr_t(Found) + uintptr_t(Host) - uintptr_t(Anchor) : 0;
        copyToDevice(Device, Slot, &Value, sizeof Value);
      });
}
