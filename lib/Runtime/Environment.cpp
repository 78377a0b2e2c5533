#include "Environment.h"
#include "Devices.h"
#include "Stop.h"
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <sstream>
#include <string>
#include <strings.h>
#include <thread>

namespace leo {
namespace {

const char *prefix() {
  static const char *const Prefix = std::getenv("MIC_ENV_PREFIX");
  return Prefix && *Prefix ? Prefix : nullptr;
}

/// With a prefix X, a device sees only X_2_NAME, X_2_ENV=NAME=v|... and X_NAME.
const char *deviceVariable(int Device, const std::string &Name) {
  const std::string Common = std::string(prefix()) + "_";
  const std::string Own = Common + std::to_string(Device) + "_";
  if (const char *Value = std::getenv((Own + Name).c_str()))
    return Value;
  if (const char *List = std::getenv((Own + "ENV").c_str())) {
    static std::mutex Lock;
    static auto &Values = *new std::map<std::string, std::string>;
    std::istringstream Items(List);
    for (std::string Item; std::getline(Items, Item, '|');)
      if (Item.starts_with(Name + "=")) {
        std::lock_guard Guard(Lock);
        return Values.try_emplace(Item, Item.substr(Name.size() + 1))
            .first->second.c_str();
      }
  }
  return std::getenv((Common + Name).c_str());
}

bool isTrue(const char *Value) {
  return Value && (!strcasecmp(Value, "true") || !std::strcmp(Value, "1"));
}

void readSchedule(const char *Value, Settings &S) {
  S.Schedule = omp_sched_static;
  S.Chunk = 0;
  if (!Value)
    return;
  for (auto [Name, Kind] : {std::pair{"dynamic", omp_sched_dynamic},
                            {"guided", omp_sched_guided},
                            {"auto", omp_sched_auto}})
    if (!strncasecmp(Value, Name, std::strlen(Name)))
      S.Schedule = Kind;
  if (const char *Comma = std::strchr(Value, ','))
    S.Chunk = std::atoi(Comma + 1);
}

// All teams share one libomp, which reads its stack size once.
[[gnu::constructor]] void shareTeamStackSize() {
  if (const char *Size =
          prefix() ? deviceVariable(0, "OMP_STACKSIZE") : nullptr)
    setenv("OMP_STACKSIZE", Size, /*overwrite=*/0);
}

} // namespace

Settings Settings::ofThisThread() {
  Settings S{omp_get_max_threads(), omp_get_dynamic(),
             omp_get_max_active_levels()};
  omp_get_schedule(&S.Schedule, &S.Chunk);
  return S;
}

void Settings::replace(const Settings &Now) const {
  if (Threads != Now.Threads)
    omp_set_num_threads(Threads);
  if (Dynamic != Now.Dynamic)
    omp_set_dynamic(Dynamic);
  if (ActiveLevels != Now.ActiveLevels)
    omp_set_max_active_levels(ActiveLevels);
  if (Schedule != Now.Schedule || Chunk != Now.Chunk)
    omp_set_schedule(Schedule, Chunk);
}

Settings initialSettings(int Device) {
  // Only a new thread is sure to have the settings that the program began with.
  static const Settings Inherited = [] {
    Settings S;
    std::thread([&] { S = Settings::ofThisThread(); }).join();
    return S;
  }();
  if (!prefix())
    return Inherited;
  auto Read = [&](const char *Name) { return deviceVariable(Device, Name); };
  const char *Threads = Read("OMP_NUM_THREADS");
  Settings S{Threads && std::atoi(Threads) > 0 ? std::atoi(Threads)
                                               : omp_get_num_procs(),
             isTrue(Read("OMP_DYNAMIC")),
             isTrue(Read("OMP_NESTED")) ? omp_get_supported_active_levels()
                                        : 1};
  readSchedule(Read("OMP_SCHEDULE"), S);
  return S;
}

size_t regionStackSize() {
  const char *Value = std::getenv("MIC_STACKSIZE");
  if (!Value || !*Value)
    return 12 << 20;
  char *Unit;
  const size_t Number = std::strtoull(Value, &Unit, 10);
  const size_t Power =
      *Unit ? std::string_view("BKMGT").find(char(std::toupper(*Unit))) : 1;
  if (Power == std::string_view::npos || Number << (10 * Power) < 16 << 10)
    stop("MIC_STACKSIZE=%s is not a size of 16K or more", Value);
  return Number << (10 * Power);
}

} // namespace leo

extern "C" const char *__wrap_getenv(const char *Name) {
  const int Device = leo::prefix() ? leo::currentDevice() : -1;
  return Device < 0 ? std::getenv(Name) : leo::deviceVariable(Device, Name);
}
