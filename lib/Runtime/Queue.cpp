#include "Queue.h"
#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace leo {

struct QueueState {
  struct Job {
    std::function<void()> Work;
    std::vector<Event> After;
  };
  std::mutex Lock;
  std::condition_variable Pushed, Finished;
  std::deque<Job> Jobs;
  std::atomic<uint64_t> Issued{0}, Completed{0};
  bool Closed = false;
};

namespace {

using Clock = std::chrono::steady_clock;
std::atomic<size_t> Unfinished{0};

/// Waking a sleeping thread takes longer than a small region does, so each side
/// spins for about that long first. Yielding would cost a time slice on a busy
/// machine.
template <class Test> bool soon(Test Ready) {
  const auto Deadline = Clock::now() + std::chrono::microseconds(20);
  while (!Ready()) {
    if (Clock::now() > Deadline)
      return false;
    __builtin_ia32_pause();
  }
  return true;
}

void serve(const std::shared_ptr<QueueState> &Q) {
  auto HasWork = [&] { return Q->Issued > Q->Completed; };
  for (;;) {
    soon(HasWork);
    std::unique_lock Guard(Q->Lock);
    Q->Pushed.wait(Guard, [&] { return HasWork() || Q->Closed; });
    if (!HasWork())
      return;
    {
      const QueueState::Job Next = std::move(Q->Jobs.front());
      Q->Jobs.pop_front();
      Guard.unlock();
      for (const Event &E : Next.After)
        E.wait();
      Next.Work();
    }
    Guard.lock();
    --Unfinished;
    ++Q->Completed;
    Guard.unlock();
    Q->Finished.notify_all();
  }
}

} // namespace

bool Event::done() const { return !Owner || Owner->Completed >= Number; }

void Event::wait() const {
  if (done() || soon([&] { return done(); }))
    return;
  std::unique_lock Guard(Owner->Lock);
  Owner->Finished.wait(Guard, [&] { return done(); });
}

Queue::Queue() : State(std::make_shared<QueueState>()) {}

Queue::~Queue() {
  std::lock_guard Guard(State->Lock);
  State->Closed = true;
  State->Pushed.notify_one();
}

Event Queue::push(std::function<void()> Work, std::vector<Event> After) {
  std::unique_lock Guard(State->Lock);
  State->Jobs.push_back({std::move(Work), std::move(After)});
  ++Unfinished;
  const uint64_t Number = ++State->Issued;
  Guard.unlock();
  if (Number == 1)
    std::thread(serve, State).detach();
  State->Pushed.notify_one();
  return {State, Number};
}

Event Queue::last() const { return {State, State->Issued}; }

bool Queue::idle() const { return State->Issued == State->Completed; }

bool anyQueueBusy() { return Unfinished != 0; }

bool drainQueues(std::chrono::milliseconds Limit) {
  const std::chrono::milliseconds Step(1);
  for (; anyQueueBusy() && Limit >= Step; Limit -= Step)
    std::this_thread::sleep_for(Step);
  return !anyQueueBusy();
}

} // namespace leo
