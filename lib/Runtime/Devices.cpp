#include "Devices.h"
#include "Abi.h"
#include "Stop.h"
#include "Symbols.h"
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <leo.h>
#include <numeric>
#include <offload.h>
#include <pthread.h>

namespace leo {
namespace {

// Clang may evaluate a device clause under a false if clause, so leo_device
// cannot stop the program itself. Like omp_invalid_device, these do when used.
constexpr int NoDevice = -1000, BadNumber = -1001;

int deviceCount() {
  // In a program with no device code, nothing has started libomptarget.
  static const int Count =
      (abi::__tgt_rtl_init(), std::min(omp_get_num_devices(), MaxDevices));
  return Count;
}

std::vector<int> readVisibleDevices() {
  const int Count = deviceCount();
  std::vector<int> Devices;
  const char *List = std::getenv("OFFLOAD_DEVICES");
  if (!List || !*List) {
    Devices.resize(Count);
    std::iota(Devices.begin(), Devices.end(), 0);
    return Devices;
  }
  if (std::strcmp(List, "none") == 0)
    return {};
  for (const char *Next = List; *Next;) {
    char *End;
    const long Number = std::strtol(Next, &End, 10);
    if (End == Next || Number < 0) {
      std::fprintf(stderr,
                   "offload error: OFFLOAD_DEVICES=%s is not a list of device "
                   "numbers\n",
                   List);
      return {};
    }
    if (Number < Count && !std::ranges::count(Devices, Number))
      Devices.push_back(int(Number));
    // A bracket names the card's cores to use, which mean nothing here.
    Next = *End == '[' ? End + std::strcspn(End, "]") : End;
    Next += std::strspn(Next, "], ");
  }
  std::ranges::sort(Devices);
  return Devices;
}

} // namespace

const std::vector<int> &visibleDevices() {
  static const auto &Devices = *new std::vector<int>(readVisibleDevices());
  return Devices;
}

int logicalNumber(int Device) {
  const std::vector<int> &All = visibleDevices();
  const auto Found = std::ranges::find(All, Device);
  return Found == All.end() ? -1 : int(Found - All.begin());
}

void startDevicesIf(const char *Moment) {
  if (const char *Asked = std::getenv("OFFLOAD_INIT");
      Asked && std::strcmp(Asked, Moment) == 0)
    std::ranges::for_each(visibleDevices(), leo_start);
}

void checkNumber(int64_t Device) {
  if (Device == BadNumber)
    stop("expected a number greater than or equal to -1");
}

bool checkDevice(int64_t Device) {
  checkNumber(Device);
  if (Device == NoDevice)
    stop("cannot offload to MIC - device is not available");
  return Device >= 0 && Device < deviceCount();
}

int currentDevice() {
  return std::max(omp_get_default_device() - deviceMark(0), -1);
}

} // namespace leo

using namespace leo;

// Programs reach this only if they were linked without the --wrap flags, in
// which case none of the mends to LLVM's runtime is in effect.
int leo_device(int) {
  stop("this program was not linked with the flags of `leo2omp --libs`");
}

extern "C" int __wrap_leo_device(int Number) {
  const std::vector<int> &All = visibleDevices();
  if (Number < -1)
    return BadNumber;
  if (All.empty())
    return NoDevice;
  const int Device = All[unsigned(std::max(Number, 0)) % unsigned(All.size())];
  [[maybe_unused]] static const bool Once =
      (startDevicesIf("on_offload_all"), true);
  locateSymbols(Device);
  return Device;
}

void leo_start(int Device) {
  checkDevice(Device);
  omp_target_is_present(&Device, Device);
}

int leo_available() { return !visibleDevices().empty(); }

// When a tool is attached, libomp calls this as it starts, before there are any
// devices to remember.
int _Offload_number_of_devices() {
  return anyDeviceCode() ? int(visibleDevices().size()) : 0;
}

int _Offload_get_device_number() { return logicalNumber(currentDevice()); }

int _Offload_get_physical_device_number() { return currentDevice(); }

// A thread that device code starts is on the device too.
extern "C" int __wrap_pthread_create(pthread_t *Thread,
                                     const pthread_attr_t *Attributes,
                                     void *(*Start)(void *), void *Argument) {
  struct Launch {
    void *(*Start)(void *);
    void *Argument;
    int Device;
  };
  auto *Copy = new Launch{Start, Argument, currentDevice()};
  const int Error = pthread_create(
      Thread, Attributes,
      [](void *Data) {
        const Launch L = *static_cast<Launch *>(Data);
        delete static_cast<Launch *>(Data);
        if (L.Device >= 0)
          omp_set_default_device(deviceMark(L.Device));
        return L.Start(L.Argument);
      },
      Copy);
  if (Error)
    delete Copy;
  return Error;
}
