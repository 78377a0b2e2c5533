#include "Issue.h"
#include "Devices.h"
#include "Stop.h"
#include "Streams.h"
#include "Trace/Directive.h"
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <leo.h>
#include <list>
#include <mutex>

char leo_regions, leo_copies;

namespace leo {

thread_local constinit bool Unordered = false;

namespace {

struct Pending {
  Event Done;
  std::vector<Access> Accesses;
};

struct DeviceState {
  std::mutex Lock;
  AddressTable Table;
  std::list<std::deque<Pending>> Backlogs; ///< One for each busy queue.
} *const States = new DeviceState[MaxDevices];

/// Past this many jobs, later work waits for a whole queue, which keeps the
/// cost of issuing flat.
constexpr size_t MaxJobsSearched = 256;

struct Lane {
  Pipeline Regions, Copies;
  explicit Lane(int Device) : Regions(Device), Copies(Device) {}
};

// Plain pointers, since a static destructor may offload after the thread's own
// destructors have run.
thread_local constinit Lane *Lanes[MaxDevices] = {};

struct LaneOwner {
  ~LaneOwner() {
    for (Lane *&L : Lanes)
      delete std::exchange(L, nullptr);
  }
};

/// The card's process ended with the host's, whatever it was running.
void finishAtExit(int Status, void *) {
  if (const int Device = currentDevice(); Device >= 0)
    stop("process on the device %d unexpectedly exited with code %d",
         logicalNumber(Device), Status);
  if (!drainQueues(std::chrono::seconds(5))) {
    std::fputs("offload warning: the program ended with offloads running\n",
               stderr);
    std::fflush(nullptr);
    std::_Exit(Status);
  }
}

Lane &laneFor(int Device) {
  if (!Lanes[Device]) {
    [[maybe_unused]] static const int Once = on_exit(finishAtExit, nullptr);
    static thread_local LaneOwner Owner;
    Lanes[Device] = new Lane(Device);
  }
  return *Lanes[Device];
}

bool changesTable(Use Kind) { return Kind != Use::LookUp && Kind != Use::Copy; }

/// A copy may overtake a region, as it did on the card, but no more than that.
bool conflicts(const Access &Earlier, const Access &Later) {
  return Earlier.Host.overlaps(Later.Host) &&
         (Earlier.Kind != Use::LookUp || changesTable(Later.Kind));
}

/// Widens what the accesses name to whole buffers, where no data moves.
void resolve(const AddressTable &Table, std::vector<Access> &Accesses) {
  for (Access &A : Accesses) {
    const auto *Found = Table.find(reinterpret_cast<void *>(A.Host.Begin));
    if (!Found || A.Kind == Use::Copy)
      continue;
    if (A.Kind == Use::Transient && A.Host.End <= Found->Host.End)
      A.Kind = Use::LookUp;
    A.Host.Begin = Found->Host.Begin;
    A.Host.End = std::max(A.Host.End, Found->Host.End);
  }
}

void record(AddressTable &Table, const std::vector<Access> &Accesses) {
  for (const Access &A : Accesses)
    if (A.Kind == Use::Allocate)
      Table.allocate(A.Host);
    else if (A.Kind == Use::Release || A.Kind == Use::Delete)
      Table.release(reinterpret_cast<void *>(A.Host.Begin),
                    A.Kind == Use::Delete);
}

/// Adds the last job of each queue but Own that the accesses must follow.
void findConflicts(DeviceState &S, const std::vector<Access> &Accesses,
                   const Queue *Own, std::vector<Event> &After) {
  for (std::deque<Pending> &Backlog : S.Backlogs)
    while (!Backlog.empty() && Backlog.front().Done.done())
      Backlog.pop_front();
  S.Backlogs.remove_if([](const auto &Backlog) { return Backlog.empty(); });

  auto Conflicts = [&](const Pending &Job) {
    for (const Access &Earlier : Job.Accesses)
      for (const Access &Later : Accesses)
        if (conflicts(Earlier, Later))
          return true;
    return false;
  };
  for (const std::deque<Pending> &Backlog : S.Backlogs) {
    if (Accesses.empty() || (Own && Own->owns(Backlog.back().Done)))
      continue;
    size_t Searched = 0;
    for (auto Job = Backlog.rbegin(); Job != Backlog.rend(); ++Job)
      if (++Searched > MaxJobsSearched || Conflicts(*Job)) {
        After.push_back(Job->Done);
        break;
      }
  }
}

} // namespace

Pipeline &pipelineFor(int Device, char *Marker) {
  if (!Marker || Marker == &leo_regions)
    return laneFor(Device).Regions;
  return Marker == &leo_copies ? laneFor(Device).Copies : streamAt(Marker);
}

bool isQueueMarker(const char *Address) {
  return Address == &leo_regions || Address == &leo_copies ||
         isStreamMarker(Address);
}

void admit(int Device, std::vector<Access> &Accesses) {
  DeviceState &S = States[Device];
  std::vector<Event> After;
  {
    std::lock_guard Guard(S.Lock);
    if (!S.Backlogs.empty()) {
      resolve(S.Table, Accesses);
      findConflicts(S, Accesses, nullptr, After);
    }
    record(S.Table, Accesses);
  }
  for (const Event &E : After)
    E.wait();
}

bool mustWait(int Device, std::vector<Access> Accesses) {
  DeviceState &S = States[Device];
  std::lock_guard Guard(S.Lock);
  std::vector<Event> After;
  resolve(S.Table, Accesses);
  findConflicts(S, Accesses, nullptr, After);
  return !After.empty();
}

Event issue(Order O, std::function<void()> Work) {
  if (!checkDevice(O.Device))
    stop("%d is not the number of a device", O.Device);
  if (!O.Marker) {
    admit(O.Device, O.Accesses);
    Work();
    return {};
  }
  Queue &Q = pipelineFor(O.Device, O.Marker).Work;
  DeviceState &S = States[O.Device];
  std::lock_guard Guard(S.Lock);
  resolve(S.Table, O.Accesses);
  std::vector<Event> After;
  findConflicts(S, O.Accesses, &Q, After);
  record(S.Table, O.Accesses);
  Event Done = Q.push(std::move(Work), std::move(After));
  auto Backlog = std::ranges::find_if(
      S.Backlogs, [&](const auto &B) { return Q.owns(B.back().Done); });
  if (Backlog == S.Backlogs.end())
    Backlog = S.Backlogs.emplace(Backlog);
  Backlog->push_back({Done, std::move(O.Accesses)});
  return Done;
}

std::optional<AddressTable::Entry> findBuffer(int Device, const void *Host) {
  std::lock_guard Guard(States[Device].Lock);
  const auto *Found = States[Device].Table.find(Host);
  return Found ? std::optional(*Found) : std::nullopt;
}

} // namespace leo

void leo_wait_regions(int Device) {
  if (leo::checkDevice(Device))
    leo::pipelineFor(Device).Work.last().wait();
}

void leo_enqueue(int Device, char *Queue, void (*Work)(void *),
                 const void *Data, leo_size Size) {
  const leo::trace::Directive Trace(
      {leo::trace::Kind::Region, Device, {}, {}, Queue != nullptr});
  if (!Queue)
    leo_wait_regions(Device);
  std::vector<std::max_align_t> Copy(Size / sizeof(std::max_align_t) + 1);
  if (Size)
    std::memcpy(Copy.data(), Data, Size);
  leo::issue({Device, Queue}, [Work, Trace, Copy = std::move(Copy)]() mutable {
    const leo::trace::Running Traced(Trace);
    Work(Copy.data());
  });
}
