#include "Check/Findings.h"
#include "Record.h"
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <leo.h>
#include <unistd.h>
#include <utility>

namespace leo::trace {
namespace {

thread_local constinit Record *Current = nullptr;
thread_local constinit const abi::Location *LastWhere = nullptr;
thread_local constinit const char *CallerFile = "unknown";
thread_local constinit int CallerLine = 0, LastDevice = 0;

Settings readSettings() {
  auto Read = [](const char *Name) -> const char * {
    const char *Value = std::getenv(Name);
    return Value && *Value ? Value : nullptr;
  };
  Settings S;
  if (const char *Level = Read("OFFLOAD_REPORT")) {
    if (Level[0] >= '1' && Level[0] <= '3' && !Level[1])
      S.ReportLevel = Level[0] - '0';
    else
      std::fputs("offload warning: ignoring invalid value specified for "
                 "OFFLOAD_REPORT; it takes 1, 2 or 3\n",
                 stderr);
  }
  const char *Summary = Read("LEO_SUMMARY");
  S.Summary = Summary ? std::strcmp(Summary, "0") != 0 : S.ReportLevel > 0;
  S.TimelinePath = Read("LEO_TRACE");
  const char *Check = Read("LEO_CHECK");
  S.Check = Check && std::strcmp(Check, "0") != 0;
  return S;
}

/// Being the first exit handler registered, this runs after the queues drain.
bool start() {
  if (!settings().any())
    return false;
  if (settings().TimelinePath)
    openTimeline(settings().TimelinePath);
  static const pid_t Process = getpid();
  std::atexit([] {
    if (getpid() != Process)
      return;
    printSummary();
    closeTimeline();
    check::reportLeftovers();
  });
  return true;
}

void locate(Record &R, const abi::Location *Where) {
  if (!Where || !Where->Source) {
    R.Place = R.What == Kind::Incidental
                  ? Line{"omp_target_alloc and omp_target_memcpy"}
                  : Line{CallerFile, CallerLine};
    return;
  }
  const abi::SourceLine At = abi::split(Where);
  R.Place.File = At.File;
  R.Place.Number = At.Line;
  R.Function = At.Function;
}

void readMaps(Record &R, const abi::KernelArguments &Maps) {
  for (unsigned I = 0; I < Maps.Count; ++I) {
    if (Maps.Flags[I] & abi::Attach)
      continue;
    bool ByValue = Maps.Flags[I] & abi::Literal;
    R.SentByValue += ByValue ? Maps.Sizes[I] : 0;
    R.Variables.push_back(
        {mapName(Maps, I),
         ByValue ? Range() : Range(Maps.Pointers[I], Maps.Sizes[I]),
         Maps.Flags[I]});
  }
}

void complete(Record *R) {
  double End = now();
  if (!R->HasRun) {
    R->Spent.Waiting = End - R->Issued;
    addSpan(*R, "wait", R->Issued, End);
  }
  R->Spent.Sent += R->SentByValue;
  reportCompletion(*R, End - R->Issued - R->Overhead);
  summariseCompletion(*R);
  delete R;
}

} // namespace

const Settings &settings() {
  static const Settings Read = readSettings();
  return Read;
}

const bool Enabled = start();

double now() {
  using namespace std::chrono;
  return duration<double>(steady_clock::now().time_since_epoch()).count();
}

Record *runningRecord() { return Current; }

Line lastLine() {
  Record R{Kind::Data};
  locate(R, LastWhere);
  return R.Place;
}

std::string_view mapName(const abi::KernelArguments &Maps, unsigned Index) {
  if (!Maps.Names || !Maps.Names[Index])
    return {};
  std::string_view Name = static_cast<const char *>(Maps.Names[Index]) + 1;
  Name = Name.substr(0, Name.find(';'));
  return Name == "unknown" ? "" : Name;
}

std::string_view Record::nameOf(const void *Host) const {
  for (const Variable &V : Variables)
    if (Host && V.Host.holds(Host) && !V.Name.empty())
      return V.Name;
  return {};
}

void Directive::open(const Subject &S) {
  if (Current)
    return;
  if (S.Device >= 0)
    LastDevice = S.Device;
  Own = {new Record{S.What, LastDevice, S.Queued}, complete};
  locate(*Own, S.Where);
  if (S.What != Kind::Incidental)
    LastWhere = S.Where;
  if (S.Maps)
    readMaps(*Own, *S.Maps);
  (S.What == Kind::CopyIn ? Own->Spent.Sent : Own->Spent.Received) = S.Bytes;
  reportIssue(*Own, S.Tag);
  Own->Issued = now();
}

void Running::begin() {
  Current = Own;
  Start = now();
  if (!std::exchange(Own->HasRun, true) && !Own->Queued)
    Own->Spent.Waiting = Start - Own->Issued;
  Accounted = Own->Spent.total() + Own->Overhead;
}

void Running::end() {
  Current = nullptr;
  double End = now();
  Costs &Spent = Own->Spent;
  double Rest = End - Start - (Spent.total() + Own->Overhead - Accounted);
  switch (Own->What) {
  case Kind::Region:
  case Kind::Gemm:
    Spent.Computing += Rest;
    return addSpan(*Own, Own->What == Kind::Gemm ? "gemm" : "region", Start,
                   End);
  case Kind::CopyIn:
  case Kind::CopyOut:
    Spent.Copying += Rest;
    return addSpan(*Own, Own->What == Kind::CopyIn ? "send" : "receive", Start,
                   End, Spent.Sent + Spent.Received);
  case Kind::Data:
    // On a GPU, copies are queued and the construct then waits for them.
    (Spent.Sent || Spent.Received ? Spent.Copying : Spent.Allocating) += Rest;
    return addSpan(*Own, "transfer", Start, End);
  case Kind::Wait:
  case Kind::Incidental:
    return;
  }
}

} // namespace leo::trace

void leo_at(const char *File, int Line) {
  if (leo::trace::Enabled) {
    leo::trace::CallerFile = File;
    leo::trace::CallerLine = Line;
    leo::trace::LastWhere = nullptr;
  }
}
