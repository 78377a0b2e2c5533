#include "Streams.h"
#include "Devices.h"
#include "Issue.h"
#include "Stop.h"
#include "Trace/Directive.h"
#include <algorithm>
#include <leo.h>
#include <mutex>
#include <offload.h>

extern "C" int __wrap_leo_device(int);

namespace leo {
namespace {

struct Stream {
  Pipeline Line;
  int Device;
  explicit Stream(int Device) : Line(Device), Device(Device) {}
};

std::mutex Lock;
auto &Streams = *new std::map<long, Stream>;
long LastHandle = 0;
thread_local constinit const char *LastMarker = nullptr;

Stream &find(long Handle, int Device = -1) {
  std::lock_guard Guard(Lock);
  if (!LastHandle)
    stop("there was created no streams");
  const auto Found = Streams.find(Handle);
  if (Found == Streams.end() || (Device >= 0 && Found->second.Device != Device))
    stop("the stream isn't found on device %d",
         std::max(logicalNumber(Device), 0));
  return Found->second;
}

std::vector<Event> lastEvents(int Device, long Handle) {
  if (Handle)
    return {find(Handle, Device).Line.Work.last()};
  std::lock_guard Guard(Lock);
  std::vector<Event> Events;
  for (const auto &[Key, S] : Streams)
    if (Device < 0 || S.Device == Device)
      Events.push_back(S.Line.Work.last());
  return Events;
}

int deviceFor(int Number) {
  const int Device = __wrap_leo_device(Number);
  checkDevice(Device);
  return Device;
}

} // namespace

bool isStreamMarker(const char *Address) {
  return Address && Address == LastMarker;
}

Pipeline &streamAt(char *Marker) {
  return *reinterpret_cast<Pipeline *>(Marker);
}

} // namespace leo

using namespace leo;

char *leo_stream(long Handle) {
  // With no device there are no streams, and the directive runs on the host.
  if (!Handle || !leo_available())
    return &leo_regions;
  char *Marker = reinterpret_cast<char *>(&find(Handle).Line);
  LastMarker = Marker;
  return Marker;
}

int leo_stream_device(long Handle, int Otherwise) {
  return Handle && leo_available() ? find(Handle).Device : Otherwise;
}

void leo_wait_stream(int Device, long Handle) {
  checkDevice(Device);
  const trace::Directive Trace({trace::Kind::Wait, Device});
  for (const Event &E : lastEvents(Handle ? -1 : Device, Handle))
    E.wait();
}

_Offload_stream _Offload_stream_create(int Number, int /*Cpus*/) {
  const int Device = deviceFor(Number);
  std::lock_guard Guard(Lock);
  Streams.try_emplace(++LastHandle, Device);
  return LastHandle;
}

int _Offload_stream_delete(_Offload_stream Handle) {
  find(Handle);
  std::lock_guard Guard(Lock);
  LastMarker = nullptr;
  return int(Streams.erase(Handle));
}

int _Offload_stream_destroy(int Number, _Offload_stream Handle) {
  find(Handle, deviceFor(Number));
  return _Offload_stream_delete(Handle);
}

int _Offload_stream_completed(int Number, _Offload_stream Handle) {
  return std::ranges::all_of(
      lastEvents(Number == -1 ? -1 : deviceFor(Number), Handle), &Event::done);
}

int _Offload_stream_is_empty(_Offload_stream Handle) {
  return _Offload_stream_completed(-1, Handle);
}

int _Offload_device_streams_completed(int Number) {
  return _Offload_stream_completed(Number, 0);
}
