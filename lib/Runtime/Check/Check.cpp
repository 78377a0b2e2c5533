#include "Check/Check.h"
#include "Check/Findings.h"
#include <algorithm>
#include <cstdio>
#include <mutex>
#include <set>

namespace leo::check {

bool enabled() { return trace::Enabled && trace::settings().Check; }

void poison(void *Buffer, size_t Size) {
  if (enabled())
    std::fill_n(static_cast<uint32_t *>(Buffer), Size / sizeof(uint32_t),
                0x7ff5a5a5);
}

void report(const trace::Line &Place, const std::string &Message) {
  static std::mutex Lock;
  static auto &Shown = *new std::set<std::pair<trace::Line, std::string>>;
  std::lock_guard Guard(Lock);
  if (Shown.emplace(Place, Message).second)
    std::fprintf(stderr, "%s:%d: offload check: %s\n", Place.File.c_str(),
                 Place.Number, Message.c_str());
}

std::string nameOf(const abi::KernelArguments &Maps, unsigned Index) {
  const std::string_view Name = trace::mapName(Maps, Index);
  return Name.empty() ? "an item" : "'" + std::string(Name) + "'";
}

} // namespace leo::check
