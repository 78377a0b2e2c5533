// Turns a checked call into column-major batches and picks their back end.

#include "Call.h"
#include "Cpu.h"
#include "Cublas.h"
#include "Devices.h"
#include "Issue.h"
#include "Mends/RegionThread.h"
#include "Residence.h"
#include "Stop.h"
#include "Trace/Directive.h"
#include "Verbose.h"
#include <leo.h>
#include <omp.h>
#include <utility>

namespace leo::gemm {
namespace {

Op opOf(int Transpose, Element Type) {
  if (Transpose == NoTrans)
    return Op::None;
  return Transpose == ConjTrans && isComplex(Type) ? Op::Adjoint
                                                   : Op::Transpose;
}

class Lowering {
public:
  explicit Lowering(const Call &C) : C(C), Memory(C.Where) {}

  /// Fills Batches, which has room for every group, and returns the part used.
  /// That is nothing once an operand has been rejected.
  std::span<Batch> lower(Batch *Batches) {
    size_t Used = 0;
    for (const Group &G : C.Groups) {
      if (G.M && G.N && G.Count && !lower(G, Batches[Used++]))
        return {};
      First += G.Count;
    }
    return {Batches, Used};
  }

  bool isForGpu() const { return Memory.isGpu(); }

private:
  bool lower(const Group &G, Batch &Out) {
    Element Type = C.Spelling.Type;
    Out = {Type,
           opOf(G.TransA, Type),
           opOf(G.TransB, Type),
           int(G.M),
           int(G.N),
           int(G.K),
           Memory.scalar(Type, G.Alpha),
           Memory.scalar(Type, G.Beta),
           {nullptr, nullptr, C.StrideA * sizeOf(Type), int(G.Lda)},
           {nullptr, nullptr, C.StrideB * sizeOf(Type), int(G.Ldb)},
           {nullptr, nullptr, C.StrideC * sizeOf(Type), int(G.Ldc)},
           G.Count};
    if (Out.Alpha == Scalar{})
      Out.K = 0;
    if (Out.K && !(locate(Argument::A, C.A, G, Out.A) &&
                   locate(Argument::B, C.B, G, Out.B)))
      return false;
    if (!locate(Argument::C, C.C, G, Out.C))
      return false;
    // C' = op(B)' op(A)', and a row-major matrix is its column-major transpose.
    if (C.Layout == RowMajor) {
      std::swap(Out.OpA, Out.OpB);
      std::swap(Out.M, Out.N);
      std::swap(Out.A, Out.B);
    }
    return true;
  }

  bool locate(Argument Which, const void *Given, const Group &G, Operand &Out) {
    if (!Given) {
      reject(C, Which, "is null");
      return false;
    }
    if (!C.hasTables()) {
      Out.Base = Memory.matrix(Given);
    } else {
      // MAGMA is no OpenMP construct: it reads the very array it is given.
      char *const *Table =
          Memory.table(Given, C.Spelling.From != Family::Magma);
      std::vector<char *> Copy;
      Out.Table = Memory.entries(Table + First, G.Count, Copy);
      if (!Copy.empty())
        Copies.push_back(std::move(Copy));
    }
    if (!Out.Base && !Out.Table)
      reject(C, Which,
             C.hasTables() ? "holds a matrix that is not on the device"
                           : "is not on the device");
    return Out.Base || Out.Table;
  }

  const Call &C;
  Residence Memory;
  int64_t First = 0; ///< The current group's first entry in the tables.
  std::vector<std::vector<char *>> Copies;
};

Outcome runHere(const Call &C, int Callers) {
  Batch One;
  std::vector<Batch> Many(C.Groups.size() > 1 ? C.Groups.size() : 0);
  Lowering Lower(C);
  std::span<const Batch> Batches =
      Lower.lower(Many.empty() ? &One : Many.data());
  if (Batches.empty())
    return {"none", 1};
  if (!Lower.isForGpu())
    return runOnCpu(Batches, C.Where.Device, Callers);
  cuda::run(C.Where.Device, C.Where.Queue, Batches);
  return {"cuBLAS", 1};
}

/// A call from the host is like a region: it follows the thread's earlier ones,
/// and has the device's thread settings.
Outcome run(const Call &C) {
  const int Device = C.Where.Device;
  if (!C.Where.Remote || C.Where.Queue || currentDevice() >= 0)
    return runHere(C, 1);
  static const int Processors = omp_get_num_procs();
  const int Callers = omp_get_num_threads();
  if (Callers > 1 && Processors / Callers < 2) {
    pipelineFor(Device).Work.last().wait();
    return runHere(C, Callers);
  }
  Outcome Done;
  runRegion(Device, [&] { Done = runHere(C, Callers); });
  return Done;
}

} // namespace

void dispatch(const Call &C) {
  if (!check(C))
    return;
  // MAGMA's calls do not say which line they are on.
  if (C.Spelling.From == Family::Magma)
    leo_at(C.Spelling.Name, 0);
  const trace::Directive Trace =
      C.Where.Remote ? trace::Directive({trace::Kind::Gemm, C.Where.Device})
                     : trace::Directive();
  const trace::Running Traced(Trace);
  if (!isVerbose()) {
    run(C);
    return;
  }
  double Start = omp_get_wtime();
  Outcome Done = run(C);
  if (C.Where.Queue)
    cuda::finish(*C.Where.Queue);
  printCall(C, Done, omp_get_wtime() - Start);
}

Site remoteSite(int Device) {
  if (Device < -1)
    checkDevice(Device);
  int Devices = omp_get_num_devices();
  if (Device == Devices || Device == -1 || !Devices)
    return {-1};
  if (Device < 0 || Device > Devices)
    stop("gemm was sent to device %d, but there are %d", Device, Devices);
  return {Device, true};
}

} // namespace leo::gemm
