#include "Status.h"
#include "Devices.h"
#include <leo.h>

thread_local constinit _Offload_status *leo::OpenStatus = nullptr;

int leo_status_begin(void *Status, int Device, leo_size Bytes) {
  auto &S = *static_cast<_Offload_status *>(Status);
  leo::checkNumber(Device);
  S = {OFFLOAD_UNAVAILABLE, leo::logicalNumber(Device), 0, 0};
  if (S.device_number < 0)
    return 0;
  // libomptarget cannot go on from a failed map, so try the memory first.
  if (Bytes) {
    void *Trial = omp_target_alloc(Bytes, Device);
    S.result = OFFLOAD_OUT_OF_MEMORY;
    if (!Trial)
      return 0;
    omp_target_free(Trial, Device);
  }
  S.result = OFFLOAD_SUCCESS;
  leo::OpenStatus = &S;
  return 1;
}

void leo_status_end() { leo::OpenStatus = nullptr; }
