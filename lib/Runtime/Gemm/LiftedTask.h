// Queues the host task that a signalled region becomes when its gemm is lifted.
// libomp would run it on a team's thread or at once, and in neither case in
// order with the device's other work.

#ifndef LEO_RUNTIME_GEMM_LIFTEDTASK_H
#define LEO_RUNTIME_GEMM_LIFTEDTASK_H

#include "Abi.h"
#include <span>

namespace leo::gemm {

/// Takes Task if it depends on leo_lifted(). Its `in` items are the buffers
/// that it uses, and any others are the tags that it signals.
bool takeLiftedTask(abi::Location *Where, int32_t Thread, abi::Task *Task,
                    std::span<const abi::Dependence> Dependences);

} // namespace leo::gemm

#endif
