// The OpenMP tool that hears of each allocation, copy and launch. Only
// libomptarget knows which maps really move data.

#include "Record.h"
#include <dlfcn.h>
#include <omp-tools.h>
#include <omp.h>

namespace leo::trace {
namespace {

thread_local constinit double Started = 0;

void account(Record &R, const Operation &Op) {
  static const char *const Names[] = {"allocate", "release", "send", "receive"};
  bool IsCopy = Op.What == Operation::Send || Op.What == Operation::Receive;
  (IsCopy ? R.Spent.Copying : R.Spent.Allocating) += Op.End - Op.Start;
  if (IsCopy)
    (Op.What == Operation::Send ? R.Spent.Sent : R.Spent.Received) += Op.Bytes;
  reportOperation(R, Op);
  summariseOperation(R, Op);
  addSpan(R, Names[Op.What], Op.Start, Op.End, Op.Bytes, R.nameOf(Op.Host));
  R.Overhead += now() - Op.End;
}

void onData(ompt_scope_endpoint_t Endpoint, ompt_data_t *, ompt_data_t *,
            ompt_id_t *, ompt_target_data_op_t Type, void *From, int FromDevice,
            void *To, int ToDevice, size_t Bytes, const void *) {
  if (Endpoint == ompt_scope_begin) {
    Started = now();
    return;
  }
  Operation Op = {Operation::Allocate, From, Bytes, Started, now()};
  int Device = ToDevice;
  switch (Type) {
  case ompt_target_data_alloc:
    break;
  case ompt_target_data_delete:
    Op.What = Operation::Release, Op.Host = nullptr, Device = FromDevice;
    break;
  case ompt_target_data_transfer_to_device:
    Op.What = Operation::Send;
    break;
  case ompt_target_data_transfer_from_device:
    Op.What = Operation::Receive, Op.Host = To, Device = FromDevice;
    // A copy between two devices comes as this kind too.
    if (ToDevice != omp_get_initial_device())
      Op.Host = nullptr;
    break;
  default:
    return;
  }
  // Outside any directive, this is a call such as omp_target_memcpy.
  Directive Call({Kind::Incidental, Device});
  Running Scope(Call);
  Record &R = *runningRecord();
  if (R.What != Kind::CopyIn && R.What != Kind::CopyOut)
    account(R, Op);
}

void onLaunch(ompt_scope_endpoint_t Endpoint, ompt_data_t *, ompt_id_t *,
              unsigned) {
  if (Record *R = runningRecord(); R && Endpoint == ompt_scope_begin) {
    double Start = now();
    reportLaunch(*R);
    R->Overhead += now() - Start;
  }
}

int initialise(ompt_function_lookup_t Lookup, int, ompt_data_t *) {
  auto Set = reinterpret_cast<ompt_set_callback_t>(Lookup("ompt_set_callback"));
  Set(ompt_callback_target_data_op_emi,
      reinterpret_cast<ompt_callback_t>(
          ompt_callback_target_data_op_emi_t(onData)));
  Set(ompt_callback_target_submit_emi,
      reinterpret_cast<ompt_callback_t>(
          ompt_callback_target_submit_emi_t(onLaunch)));
  return 1;
}

} // namespace
} // namespace leo::trace

extern "C" ompt_start_tool_result_t *ompt_start_tool(unsigned Version,
                                                     const char *Runtime) {
  static ompt_start_tool_result_t Tool = {leo::trace::initialise,
                                          [](ompt_data_t *) {}};
  if (leo::trace::settings().any())
    return &Tool;
  auto *Next = reinterpret_cast<decltype(ompt_start_tool) *>(
      dlsym(RTLD_NEXT, "ompt_start_tool"));
  return Next ? Next(Version, Runtime) : nullptr;
}
