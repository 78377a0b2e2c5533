// LEO_TRACE: spans in the Trace Event format, which Perfetto opens. They are
// written as they end, so memory stays flat, and the format allows the file of
// a program that was stopped to lack its closing bracket.

#include "Record.h"
#include "Stop.h"
#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <unistd.h>

namespace leo::trace {
namespace {

std::mutex Lock;
FILE *File;
double Origin;

/// The length of the UTF-8 character at the start of Text, or 0.
size_t characterLength(std::string_view Text) {
  size_t Length = std::countl_one(uint8_t(Text[0]));
  if (Length < 2 || Length > std::min<size_t>(4, Text.size()))
    return 0;
  for (char C : Text.substr(1, Length - 1))
    if (std::countl_one(uint8_t(C)) != 1)
      return 0;
  return Length;
}

/// Bytes that are not UTF-8 are read as Latin-1.
std::string escape(std::string_view Text) {
  std::string Out;
  while (!Text.empty()) {
    uint8_t C = Text[0];
    bool IsPlain = C >= ' ' && C < 0x80 && C != '"' && C != '\\';
    size_t Length = IsPlain ? 1 : characterLength(Text);
    char Code[8];
    if (Length)
      Out += Text.substr(0, Length);
    else
      Out.append(Code, std::snprintf(Code, sizeof Code, "\\u%04x", C));
    Text.remove_prefix(std::max<size_t>(Length, 1));
  }
  return Out;
}

} // namespace

void openTimeline(const char *Pattern) {
  std::string Path = Pattern;
  if (size_t Mark = Path.find("%p"); Mark != Path.npos)
    Path.replace(Mark, 2, std::to_string(getpid()));
  if (!(File = std::fopen(Path.c_str(), "we")))
    stop("cannot write the trace %s: %s", Path.c_str(), std::strerror(errno));
  Origin = now();
  std::fprintf(File,
               R"([{"ph":"M","name":"process_name","pid":%d,)"
               R"("args":{"name":"%s"}})",
               getpid(), escape(program_invocation_short_name).c_str());
  std::fflush(File);
}

void addSpan(const Record &R, std::string_view Name, double Start, double End,
             size_t Bytes, std::string_view Variable) {
  if (!settings().TimelinePath)
    return;
  std::string Path = escape(R.Place.File), Label(Name);
  Label += ' ';
  Label += Variable.empty() ? Path.substr(Path.rfind('/') + 1) + ":" +
                                  std::to_string(R.Place.Number)
                            : escape(Variable);
  // Integers, since a locale could give a fraction a decimal comma.
  long Begin = (Start - Origin) * 1e9;
  long Length = long((End - Origin) * 1e9) - Begin;
  std::lock_guard Guard(Lock);
  if (!File)
    return;
  std::fprintf(File,
               ",\n"
               R"({"ph":"X","name":"%s","cat":"%.*s","pid":%d,"tid":%d,)"
               R"("ts":%ld.%03ld,"dur":%ld.%03ld,)"
               R"("args":{"file":"%s","line":%d,"device":%d,"bytes":%zu}})",
               Label.c_str(), int(Name.size()), Name.data(), getpid(), gettid(),
               Begin / 1000, Begin % 1000, Length / 1000, Length % 1000,
               Path.c_str(), R.Place.Number, R.Device, Bytes);
  // A forked child would write again whatever was still buffered.
  std::fflush(File);
}

void closeTimeline() {
  std::lock_guard Guard(Lock);
  if (!File)
    return;
  std::fputs("]\n", File);
  bool Failed = std::ferror(File);
  if (std::fclose(File) || Failed)
    std::fputs("offload warning: the trace could not be written in full\n",
               stderr);
  File = nullptr;
}

} // namespace leo::trace
