// What is known of one directive, and the three outputs made from it.

#ifndef LEO_RUNTIME_TRACE_RECORD_H
#define LEO_RUNTIME_TRACE_RECORD_H

#include "AddressTable.h"
#include "Directive.h"
#include <string>
#include <string_view>
#include <vector>

namespace leo::trace {

struct Settings {
  int ReportLevel = 0; ///< OFFLOAD_REPORT
  bool Summary = false;
  const char *TimelinePath = nullptr;
  bool Check = false; ///< The checking mode needs each directive's line.

  bool any() const { return ReportLevel || Summary || TimelinePath || Check; }
};
const Settings &settings();

/// Seconds on a steady clock.
double now();

struct Line {
  std::string File;
  int Number = 0;

  auto operator<=>(const Line &) const = default;
};

struct Variable {
  std::string_view Name; ///< As the map clause spells it; may be empty.
  Range Host;
  int64_t Flags;
};

/// Seconds, and bytes.
struct Costs {
  double Allocating = 0, Copying = 0, Computing = 0, Waiting = 0;
  size_t Sent = 0, Received = 0;

  double total() const { return Allocating + Copying + Computing + Waiting; }
};

struct Record {
  Kind What;
  int Device;
  bool Queued;
  Line Place;
  std::string_view Function;
  std::vector<Variable> Variables;
  long Number = -1; ///< In LEO's report; -1 if it is not there.
  double Issued;
  Costs Spent;
  size_t SentByValue = 0;
  double Overhead = 0; ///< The time that watching it took.
  bool HasRun = false;

  std::string_view nameOf(const void *Host) const;
};

/// The directive that this thread is running, or null.
Record *runningRecord();

/// The line of the last directive that this thread issued.
Line lastLine();

/// A mapped item as its clause spells it; may be empty.
std::string_view mapName(const abi::KernelArguments &Maps, unsigned Index);

/// One allocation, release or copy.
struct Operation {
  enum { Allocate, Release, Send, Receive } What;
  const void *Host;
  size_t Bytes;
  double Start, End;
};

// LEO's report.
void reportIssue(Record &R, const void *Tag);
void reportOperation(const Record &R, const Operation &Op);
void reportLaunch(const Record &R);
void reportCompletion(const Record &R, double Seconds);

// The summary at exit.
void summariseOperation(const Record &R, const Operation &Op);
void summariseCompletion(const Record &R);
void printSummary();

// The trace.
void openTimeline(const char *Path);
void addSpan(const Record &R, std::string_view Name, double Start, double End,
             size_t Bytes = 0, std::string_view Variable = {});
void closeTimeline();

} // namespace leo::trace

#endif
