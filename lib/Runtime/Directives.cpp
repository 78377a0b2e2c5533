// Receives each device construct in place of libomptarget, through the linker's
// --wrap, and runs it now or puts it in its queue.

#include "Construct.h"
#include "Devices.h"
#include "Mends/RegionThread.h"
#include "Mends/Tasks.h"
#include "Stop.h"

namespace leo {
namespace {

void defer(Construct C, const TargetTask &Task) {
  C.announce(&Task);
  Order O{C.Device, Task.Marker, C.accesses()};
  // A queued region may yet read a pointer that this would set. In a
  // translation, leo_attach follows and sets it in turn.
  const bool Overtakes =
      C.What == Construct::Enter && anyQueueBusy() && C.setsPointers();
  if (Overtakes && !Task.IsPlain)
    C.dropAttachments();
  // An allocation is visible as soon as its directive has been issued.
  if (C.What == Construct::Enter && !(Overtakes && Task.IsPlain) &&
      !mustWait(C.Device, O.Accesses)) {
    admit(C.Device, O.Accesses);
    C.allocateNow();
    O.Accesses = C.accesses();
  }
  std::shared_ptr<Settings> Current = pipelineFor(C.Device, O.Marker).Current;
  Task.issued(C.Device, issue(std::move(O), [C, Current]() mutable {
                if (C.What != Construct::Region)
                  C.run();
                else
                  runAsDevice(C.Device, *Current, [&] {
                    if (C.run())
                      stop("a region could not be run on device %d", C.Device);
                  });
              }));
}

int submit(Construct &&C) {
  if (C.Device == -1)
    C.Device = omp_get_default_device();
  if (!Unordered)
    fortran::applyAnnouncements(C.Args);
  if (!checkDevice(C.Device) || Unordered)
    return C.run();
  C.prepare();
  if (const TargetTask *Task = takeTargetTask(); Task && C.detach()) {
    defer(std::move(C), *Task);
    return 0;
  }
  C.separateValues();
  if (C.What == Construct::Enter && anyQueueBusy() && C.setsPointers())
    pipelineFor(C.Device).Work.last().wait();
  C.announce();
  int64_t Flags[32];
  C.skipLocalAttachments(Flags);
  if (C.What == Construct::Enter || C.What == Construct::Exit ||
      anyQueueBusy()) {
    std::vector<Access> Accesses = C.accesses();
    admit(C.Device, Accesses);
  }
  if (C.What != Construct::Region)
    return C.run();
  int Result = 0;
  runRegion(C.Device, [&] { Result = C.run(); });
  return Result;
}

} // namespace
} // namespace leo

using namespace leo;

extern "C" int __wrap___tgt_target_kernel(abi::Location *Where, int64_t Device,
                                          int32_t Teams, int32_t Threads,
                                          void *Code,
                                          abi::KernelArguments *Args) {
  Construct C(Construct::Region, Where, int(Device), *Args);
  C.Code = Code;
  C.Teams = Teams;
  C.Threads = Threads;
  return submit(std::move(C));
}

// The nowait calls take further arguments, which libomptarget ignores too.
#define LEO_DATA_CALL(Name, Kind)                                              \
  extern "C" void __wrap___tgt_target_data_##Name(                             \
      abi::Location *Where, int64_t Device, int32_t Count, void **Bases,       \
      void **Pointers, int64_t *Sizes, int64_t *Flags, void **Names,           \
      void **Mappers) {                                                        \
    submit({Construct::Kind,                                                   \
            Where,                                                             \
            int(Device),                                                       \
            {0, uint32_t(Count), Bases, Pointers, Sizes, Flags, Names,         \
             Mappers}});                                                       \
  }
LEO_DATA_CALL(begin_mapper, Enter)
LEO_DATA_CALL(begin_nowait_mapper, Enter)
LEO_DATA_CALL(update_mapper, Update)
LEO_DATA_CALL(update_nowait_mapper, Update)
LEO_DATA_CALL(end_mapper, Exit)
LEO_DATA_CALL(end_nowait_mapper, Exit)
