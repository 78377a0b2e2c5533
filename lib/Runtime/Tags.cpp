#include "Tags.h"
#include "Check/Check.h"
#include "Devices.h"
#include "Issue.h"
#include "Stop.h"
#include "Trace/Directive.h"
#include <algorithm>
#include <leo.h>
#include <mutex>
#include <offload.h>
#include <unordered_map>

namespace leo {
namespace {

/// A finished tag may be waited on again, and an unknown one is an error. To
/// tell them apart in bounded memory, old finished tags shrink to their span.
class TagTable {
public:
  void raise(const char *Tag, Event When) {
    Tags[Tag] = std::move(When);
    if (Tags.size() < Limit)
      return;
    std::erase_if(Tags, [&](const auto &Item) {
      if (!Item.second.done())
        return false;
      Lowest = std::min(Lowest, uintptr_t(Item.first));
      Highest = std::max(Highest, uintptr_t(Item.first));
      return true;
    });
    Limit = std::max(Remembered, 2 * Tags.size());
  }

  std::optional<Event> find(const char *Tag) const {
    if (const auto Found = Tags.find(Tag); Found != Tags.end())
      return Found->second;
    if (Lowest <= uintptr_t(Tag) && uintptr_t(Tag) <= Highest)
      return Event();
    return std::nullopt;
  }

private:
  static constexpr size_t Remembered = 8192;
  std::unordered_map<const char *, Event> Tags;
  size_t Limit = Remembered;
  uintptr_t Lowest = UINTPTR_MAX, Highest = 0;
};

std::mutex Lock;
auto &Tables = *new std::map<int, TagTable>;

std::optional<Event> find(int Device, const char *Tag) {
  std::lock_guard Guard(Lock);
  return Tables[Device].find(Tag);
}

} // namespace

void raiseTag(int Device, const char *Tag, Event When) {
  std::lock_guard Guard(Lock);
  Tables[Device].raise(Tag, std::move(When));
}

void findTagged(const char *Tag, std::vector<Event> &Events) {
  if (!anyQueueBusy())
    return;
  std::lock_guard Guard(Lock);
  for (const auto &[Device, Table] : Tables)
    if (auto Found = Table.find(Tag); Found && !Found->done())
      Events.push_back(std::move(*Found));
}

} // namespace leo

using namespace leo;

void leo_signal(int Device, char *Queue, char *Tag) {
  checkDevice(Device);
  check::noteSignal(Tag);
  raiseTag(Device, Tag,
           Queue ? pipelineFor(Device, Queue).Work.last() : Event());
}

void leo_wait(int Device, char *Tag) {
  checkDevice(Device);
  const trace::Directive Trace({trace::Kind::Wait, Device, {}, {}, false, Tag});
  check::noteWait(Tag);
  if (const std::optional<Event> Found = find(Device, Tag))
    Found->wait();
  else if (Tag)
    stop("device %d does not have a pending signal for wait(%p)",
         logicalNumber(Device), static_cast<void *>(Tag));
}

int _Offload_signaled(int Number, void *Tag) {
  const std::vector<int> &All = visibleDevices();
  if (Number < 0 || All.empty())
    stop("invalid device number %d specified in _Offload_signaled", Number);
  const auto Found = find(All[Number % All.size()], static_cast<char *>(Tag));
  if (!Found)
    stop("invalid signal %p specified for _Offload_signaled", Tag);
  const bool IsDone = Found->done();
  if (IsDone)
    check::noteWait(static_cast<char *>(Tag));
  return IsDone;
}
