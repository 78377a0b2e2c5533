// The byte counts of the status clause.

#ifndef LEO_RUNTIME_STATUS_H
#define LEO_RUNTIME_STATUS_H

#include <offload.h>

namespace leo {

/// The status of the directive that this thread is issuing, if it has one.
extern thread_local constinit _Offload_status *OpenStatus;

inline void countBytes(size_t Sent, size_t Received) {
  if (OpenStatus) {
    OpenStatus->data_sent += Sent;
    OpenStatus->data_received += Received;
  }
}

} // namespace leo

#endif
