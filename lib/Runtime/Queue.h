// Work that runs in order on a thread of its own, and points in that order.

#ifndef LEO_RUNTIME_QUEUE_H
#define LEO_RUNTIME_QUEUE_H

#include <chrono>
#include <functional>
#include <memory>
#include <vector>

namespace leo {

struct QueueState;

/// The completion of one job. A default Event has already happened.
struct Event {
  std::shared_ptr<QueueState> Owner;
  uint64_t Number = 0;

  bool done() const;
  /// Sleeps until it is done.
  void wait() const;
};

/// Its thread starts with the first job, and ends once the Queue is destroyed
/// and every job is done.
class Queue {
public:
  Queue();
  ~Queue();
  Queue(const Queue &) = delete;

  Event push(std::function<void()> Work, std::vector<Event> After = {});
  Event last() const;
  bool idle() const;
  bool owns(const Event &E) const { return E.Owner == State; }

private:
  std::shared_ptr<QueueState> State;
};

/// Whether any queue has work left.
bool anyQueueBusy();

/// Waits for every queue to be idle, and returns false if Limit comes first.
bool drainQueues(std::chrono::milliseconds Limit);

} // namespace leo

#endif
