// targetptr and preallocated: buffers that have no host original. Each is
// associated with its own address, so that ordinary clauses find it.

#include "Devices.h"
#include "Issue.h"
#include "Stop.h"
#include <algorithm>
#include <leo.h>
#include <mutex>

namespace leo {
namespace {

struct Buffer {
  size_t Count;
  bool IsOurs; ///< Otherwise device code allocated it, and must free it.
};
std::mutex Lock;
auto &Buffers = *new std::map<std::pair<int, void *>, Buffer>;

void enter(int Device, void *Address, size_t Bytes, bool IsOurs) {
  const Range Whole(Address, std::max<size_t>(Bytes, 1));
  issue({Device, nullptr, {{Whole, Use::Allocate}}}, [&] {
    std::lock_guard Guard(Lock);
    Buffer &B = Buffers[{Device, Address}];
    B.IsOurs |= IsOurs;
    if (B.Count++ == 0 &&
        omp_target_associate_ptr(Address, Address, Whole.size(), 0, Device))
      stop("allocation (base=%p, size=%zu) overlaps with existing allocation",
           Address, Bytes);
  });
}

} // namespace
} // namespace leo

using namespace leo;

void leo_target_alloc(int Device, void *Pointer, leo_size Bytes) {
  checkDevice(Device);
  void *Address = omp_target_alloc(std::max<size_t>(Bytes, 1), Device);
  if (!Address)
    stop("cannot create buffer on device %d, out of memory",
         logicalNumber(Device));
  enter(Device, *static_cast<void **>(Pointer) = Address, Bytes, true);
}

void leo_target_adopt(int Device, void *Pointer, leo_size Bytes) {
  checkDevice(Device);
  pipelineFor(Device).Work.last().wait();
  copyToHost(Device, Pointer, deviceAddress(Device, Pointer), sizeof Pointer);
  if (void *Address = *static_cast<void **>(Pointer))
    enter(Device, Address, Bytes, false);
}

void leo_target_free(int Device, char *Queue, void *Pointer) {
  checkDevice(Device);
  void *Inside = *static_cast<void **>(Pointer);
  const auto Found = findBuffer(Device, Inside);
  if (!Found)
    stop("cannot find data associated with pointer variable %p", Inside);
  void *Address = reinterpret_cast<void *>(Found->Host.Begin);
  issue({Device, Queue, {{Found->Host, Use::Release}}}, [=] {
    std::lock_guard Guard(Lock);
    const auto B = Buffers.find({Device, Address});
    if (B == Buffers.end())
      stop("%p was not allocated with targetptr", Address);
    if (--B->second.Count)
      return;
    omp_target_disassociate_ptr(Address, Device);
    if (B->second.IsOurs)
      omp_target_free(Address, Device);
    Buffers.erase(B);
  });
}
