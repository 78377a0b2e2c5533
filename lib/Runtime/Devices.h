// Device numbers: LEO's logical ones, OpenMP's, and the one a thread is on.

#ifndef LEO_RUNTIME_DEVICES_H
#define LEO_RUNTIME_DEVICES_H

#include <cstdint>
#include <vector>

namespace leo {

constexpr int MaxDevices = 64;

/// The OpenMP number of each device that OFFLOAD_DEVICES leaves, in LEO's
/// order.
const std::vector<int> &visibleDevices();

/// LEO's number for an OpenMP device, or -1.
int logicalNumber(int Device);

/// Starts every device, if OFFLOAD_INIT says to at this moment. Otherwise each
/// starts when it is first used.
void startDevicesIf(const char *Moment);

/// Stops the program if leo_device could not give a device. Returns whether
/// Device is one, and not the host.
bool checkDevice(int64_t Device);

/// Stops the program if leo_device was given a number below -1.
void checkNumber(int64_t Device);

/// The OpenMP number of the device whose region this thread or its team is
/// running, or -1 on the host.
int currentDevice();

/// The value of OpenMP's default-device setting that makes currentDevice()
/// return Device. Teams and tasks inherit that setting, as they must this one.
constexpr int deviceMark(int Device) { return Device + (1 << 20); }

} // namespace leo

#endif
