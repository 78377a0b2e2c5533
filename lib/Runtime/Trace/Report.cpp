// OFFLOAD_REPORT, in the layout of Intel's runtime, which scripts parse.

#include "Devices.h"
#include "Record.h"
#include <atomic>
#include <cstdarg>
#include <cstdio>
#include <offload.h>

namespace leo::trace {
namespace {

std::atomic<bool> Wanted = true;
std::atomic<long> Reported;

enum Side { Host, Card };

/// Keeps one directive's lines together, and sends them on at once.
class Lines {
public:
  explicit Lines(const Record &R) : R(R) { flockfile(stdout); }
  ~Lines() {
    std::fflush(stdout);
    funlockfile(stdout);
  }

  int card() const {
    int Number = logicalNumber(R.Device);
    return Number < 0 ? R.Device : Number;
  }

  [[gnu::format(printf, 4, 5)]] void add(Side From, const char *Label,
                                         const char *Format, ...) const {
    if (From == Host)
      std::printf("[Offload] [HOST]  [Tag %ld] %-18s", R.Number, Label);
    else
      std::printf("[Offload] [MIC %d] [Tag %ld] %-18s", card(), R.Number,
                  Label);
    va_list Arguments;
    va_start(Arguments, Format);
    std::vprintf(Format, Arguments);
    va_end(Arguments);
    std::putchar('\n');
  }

private:
  const Record &R;
};

bool shows(const Record &R, int Level) {
  return R.Number >= 0 && settings().ReportLevel >= Level;
}

const char *directionOf(int64_t Flags) {
  bool In = Flags & (abi::To | abi::Literal), Out = Flags & abi::From;
  return In ? (Out ? "INOUT" : "IN") : (Out ? "OUT" : "NOCOPY");
}

} // namespace

void reportIssue(Record &R, const void *Tag) {
  if (!settings().ReportLevel || !Wanted || R.What == Kind::Incidental)
    return;
  Lines Out(R);
  R.Number = Reported++;
  std::printf("[Offload] [MIC %d] %-26s%s\n", Out.card(), "[File]",
              R.Place.File.c_str());
  std::printf("[Offload] [MIC %d] %-26s%d\n", Out.card(), "[Line]",
              R.Place.Number);
  std::printf("[Offload] [MIC %d] %-26sTag %ld\n", Out.card(), "[Tag]",
              R.Number);
  if (!shows(R, 3))
    return;
  Out.add(Host, "[State]", "Start target");
  if (R.What == Kind::Region)
    Out.add(Host, "[State]", "Setup target entry: %.*s", int(R.Function.size()),
            R.Function.data());
  for (bool Waits : {false, true}) {
    const char *Name = Waits ? "waits " : "signal";
    if (Tag && Waits == (R.What == Kind::Wait))
      Out.add(Host, "[Signal]", "%s : %p", Name, Tag);
    else
      Out.add(Host, "[Signal]", "%s : none", Name);
  }
}

void reportOperation(const Record &R, const Operation &Op) {
  if (!shows(R, 3))
    return;
  Lines Out(R);
  switch (Op.What) {
  case Operation::Allocate:
    Out.add(Host, "[State]", "Create host buffer: base=%p length=%zu", Op.Host,
            Op.Bytes);
    return Out.add(Host, "[State]", "Create target buffer: size=%zu offset=0",
                   Op.Bytes);
  case Operation::Send:
    return Out.add(Host, "[State]", "Host->target pointer data %zu", Op.Bytes);
  case Operation::Receive:
    return Out.add(Host, "[State]", "Target->host pointer data %zu", Op.Bytes);
  case Operation::Release:
    return;
  }
}

void reportLaunch(const Record &R) {
  if (!shows(R, 3))
    return;
  Lines Out(R);
  Out.add(Host, "[State]", "Host->target copyin data %zu", R.SentByValue);
  Out.add(Host, "[State]", "Execute task on target");
  Out.add(Card, "[State]", "Start target entry: %.*s", int(R.Function.size()),
          R.Function.data());
  for (const Variable &V : R.Variables)
    if (std::string_view Name = V.Name.substr(0, V.Name.find('['));
        !Name.empty())
      Out.add(Card, "[Var]", "%.*s  %s", int(Name.size()), Name.data(),
              directionOf(V.Flags));
}

void reportCompletion(const Record &R, double Seconds) {
  if (!shows(R, 1))
    return;
  Lines Out(R);
  Out.add(Host, "[CPU Time]", "%f(seconds)", Seconds);
  if (shows(R, 2))
    Out.add(Card, "[CPU->MIC Data]", "%zu (bytes)", R.Spent.Sent);
  Out.add(Card, "[MIC Time]", "%f(seconds)", R.Spent.Computing);
  if (shows(R, 2))
    Out.add(Card, "[MIC->CPU Data]", "%zu (bytes)", R.Spent.Received);
  std::putchar('\n');
}

} // namespace leo::trace

void _Offload_report(int On) {
  if (On == 0 || On == 1)
    leo::trace::Wanted = On;
}
