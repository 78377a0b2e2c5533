// Decides when and where a piece of offloaded work runs.
//
// Each host thread has two queues for each device, one for regions and one for
// copies, and a stream is a further queue. Work waits for work in other queues
// only where both touch one buffer in a way that LEO would have ordered.

#ifndef LEO_RUNTIME_ISSUE_H
#define LEO_RUNTIME_ISSUE_H

#include "AddressTable.h"
#include "Environment.h"
#include "Queue.h"
#include <optional>
#include <utility>

namespace leo {

enum class Use {
  LookUp,    ///< A region works on a buffer that is there.
  Copy,      ///< Data moves to or from a buffer that is there.
  Allocate,  ///< Adds a reference.
  Release,   ///< Drops one.
  Delete,    ///< Drops them all.
  Transient, ///< Adds one for the length of a region.
};

struct Access {
  Range Host;
  Use Kind;
};

/// A queue and the settings of the regions that it runs.
struct Pipeline {
  Queue Work;
  std::shared_ptr<Settings> Current;

  explicit Pipeline(int Device)
      : Current(std::make_shared<Settings>(initialSettings(Device))) {}
};

/// The calling thread's pipeline of regions, or the one that Marker names.
Pipeline &pipelineFor(int Device, char *Marker = nullptr);

/// Whether a depend item is one of leo.h's queues.
bool isQueueMarker(const char *Address);

struct Order {
  int Device;
  char *Marker; ///< The queue as leo.h names it; null runs the work now.
  std::vector<Access> Accesses;
};

/// Notes the order's accesses, then runs Work now or queues it.
Event issue(Order O, std::function<void()> Work);

/// Notes the accesses of work about to run on this thread, and waits for what
/// must come before it.
void admit(int Device, std::vector<Access> &Accesses);

/// Whether queued work must finish before these accesses.
bool mustWait(int Device, std::vector<Access> Accesses);

std::optional<AddressTable::Entry> findBuffer(int Device, const void *Host);

/// While set, this thread's regions are the runtime's own and wait for nothing.
extern thread_local constinit bool Unordered;

template <class Function> auto unordered(Function Call) {
  const bool Before = std::exchange(Unordered, true);
  auto Result = Call();
  Unordered = Before;
  return Result;
}

} // namespace leo

#endif
