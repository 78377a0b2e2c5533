// The table at exit: each line's costs, and those that a program could avoid.

#include "Record.h"
#include <algorithm>
#include <cstdio>
#include <map>
#include <mutex>

namespace leo::trace {
namespace {

/// Smaller buffers cost too little to mention.
constexpr size_t SmallestWatched = 1024;
constexpr size_t MostWatchedOnALine = 256;
constexpr long Often = 3;

struct Waste {
  long Times = 0;
  double Seconds = 0;

  void add(const Operation &Op) {
    ++Times;
    Seconds += Op.End - Op.Start;
  }
};

struct Buffer {
  std::string Name;
  size_t Contents = 0; ///< A hash of what was last sent.
  long Sends = 0, Receives = 0;
  Waste Resent, Returned, Allocated;
};

struct Totals {
  long Calls = 0;
  Costs Spent;
  /// By device, host address and size.
  std::map<std::tuple<int, const void *, size_t>, Buffer> Buffers;
};

std::mutex Lock;

std::map<Line, Totals> &byLine() {
  static auto &All = *new std::map<Line, Totals>;
  return All;
}

std::string describe(const Line &L) {
  return L.Number ? L.File + ":" + std::to_string(L.Number) : L.File;
}

std::string describeBytes(double Bytes) {
  const char *const Units[] = {"B", "kB", "MB", "GB", "TB"};
  int Unit = 0;
  for (; Bytes >= 1000 && Unit < 4; ++Unit)
    Bytes /= 1000;
  char Text[32];
  std::snprintf(Text, sizeof Text, "%.*f %s", Unit > 0, Bytes, Units[Unit]);
  return Text;
}

struct Advice {
  double Seconds;
  std::string Text;
};

void advise(const Line &L, size_t Bytes, const Buffer &B,
            std::vector<Advice> &All) {
  auto Add = [&](const Waste &W, const char *What, const char *Remedy) {
    All.push_back({W.Seconds,
                   describe(L) + ": " + (B.Name.empty() ? "a buffer" : B.Name) +
                       " (" + describeBytes(Bytes) + ") " + What + " " +
                       std::to_string(W.Times) + " times; " + Remedy});
  };
  if (B.Resent.Times + 1 >= Often && 2 * B.Resent.Times >= B.Sends)
    Add(B.Resent, "was sent again unchanged",
        "unless the device overwrites it, send it once and keep it there");
  else if (B.Allocated.Times >= Often)
    Add(B.Allocated, "was allocated", "keep it on the device between uses");
  if (B.Returned.Times >= Often && B.Returned.Times == B.Receives)
    Add(B.Returned, "came back unchanged", "make it an input only");
}

} // namespace

void summariseOperation(const Record &R, const Operation &Op) {
  if (!settings().Summary || !Op.Host || Op.Bytes < SmallestWatched)
    return;
  size_t Contents = Op.What == Operation::Allocate
                        ? 0
                        : std::hash<std::string_view>()(
                              {static_cast<const char *>(Op.Host), Op.Bytes});
  std::lock_guard Guard(Lock);
  auto &Buffers = byLine()[R.Place].Buffers;
  std::tuple Key(R.Device, Op.Host, Op.Bytes);
  if (Buffers.size() >= MostWatchedOnALine && !Buffers.contains(Key))
    return;
  Buffer &B = Buffers[Key];
  B.Name = R.nameOf(Op.Host);
  bool Unchanged = B.Sends && B.Contents == Contents;
  if (Op.What == Operation::Allocate) {
    B.Allocated.add(Op);
  } else if (Op.What == Operation::Send) {
    ++B.Sends;
    B.Contents = Contents;
    if (Unchanged)
      B.Resent.add(Op);
  } else {
    ++B.Receives;
    if (Unchanged)
      B.Returned.add(Op);
  }
}

void summariseCompletion(const Record &R) {
  if (!settings().Summary)
    return;
  std::lock_guard Guard(Lock);
  Totals &T = byLine()[R.Place];
  ++T.Calls;
  T.Spent.Allocating += R.Spent.Allocating;
  T.Spent.Copying += R.Spent.Copying;
  T.Spent.Computing += R.Spent.Computing;
  T.Spent.Waiting += R.Spent.Waiting;
  T.Spent.Sent += R.Spent.Sent;
  T.Spent.Received += R.Spent.Received;
}

void printSummary() {
  std::lock_guard Guard(Lock);
  if (byLine().empty())
    return;
  std::fflush(stdout);
  std::fprintf(stderr,
               "Offload summary (times in milliseconds)\n"
               "%8s %10s %10s %10s %10s %9s %9s  %s\n",
               "calls", "allocating", "copying", "computing", "waiting", "sent",
               "received", "line");
  std::vector<Advice> Avoidable;
  for (const auto &[Place, T] : byLine()) {
    const Costs &C = T.Spent;
    std::fprintf(stderr, "%8ld %10.3f %10.3f %10.3f %10.3f %9s %9s  %s\n",
                 T.Calls, C.Allocating * 1e3, C.Copying * 1e3,
                 C.Computing * 1e3, C.Waiting * 1e3,
                 describeBytes(C.Sent).c_str(),
                 describeBytes(C.Received).c_str(), describe(Place).c_str());
    for (const auto &[Key, B] : T.Buffers)
      advise(Place, std::get<2>(Key), B, Avoidable);
  }

  constexpr size_t MostShown = 12;
  std::ranges::sort(Avoidable, std::greater(), &Advice::Seconds);
  if (!Avoidable.empty())
    std::fputs("Avoidable costs\n", stderr);
  for (size_t I = 0; I < std::min(Avoidable.size(), MostShown); ++I)
    std::fprintf(stderr, "%10.3f ms  %s\n", Avoidable[I].Seconds * 1e3,
                 Avoidable[I].Text.c_str());
  if (Avoidable.size() > MostShown)
    std::fprintf(stderr, "  and %zu smaller\n", Avoidable.size() - MostShown);
}

} // namespace leo::trace
