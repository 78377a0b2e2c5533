// mkl_mic_*: the controls of MKL's automatic offload. Settings are checked,
// kept and read back. Host calls run on the host, which MKL was always free to
// choose.

#include "mkl_service.h"
#include "offload.h"
#include <atomic>
#include <map>
#include <mutex>
#include <omp.h>
#include <sys/sysinfo.h>

namespace {

constexpr int Host = -1, Invalid = -2;

std::atomic<bool> Enabled = true;
std::atomic<int> Flags;
std::atomic<double> ResourceLimit;
std::mutex SharesLock;

std::map<int, double> &shares() {
  static auto &ByTarget = *new std::map<int, double>;
  return ByTarget;
}

/// Numbers wrap round the devices, as in a target clause.
int targetOf(MKL_MIC_TARGET_TYPE Type, int Number) {
  if (Type == MKL_TARGET_HOST)
    return Host;
  int Devices = _Offload_number_of_devices();
  if (Type != MKL_TARGET_MIC || !Devices)
    return Invalid;
  return Number < 0 ? 0 : Number % Devices;
}

int statusOf(bool Succeeded) { return Succeeded ? 0 : MKL_MIC_FAILED; }

int validate(MKL_MIC_TARGET_TYPE Type, int Number) {
  return statusOf(targetOf(Type, Number) != Invalid);
}

} // namespace

int MKL_MIC_Enable() {
  Enabled = true;
  return 0;
}

int MKL_MIC_Disable() {
  Enabled = false;
  return 0;
}

int MKL_MIC_Get_Device_Count() { return _Offload_number_of_devices(); }

int MKL_MIC_Set_Workdivision(MKL_MIC_TARGET_TYPE Type, int Number,
                             double Share) {
  bool InRange = Share >= 0 && Share <= 1;
  if (validate(Type, Number) ||
      !(InRange || Share == MKL_MIC_AUTO_WORKDIVISION))
    return MKL_MIC_FAILED;
  std::lock_guard Guard(SharesLock);
  shares()[targetOf(Type, Number)] = Share;
  return 0;
}

int MKL_MIC_Get_Workdivision(MKL_MIC_TARGET_TYPE Type, int Number,
                             double *Share) {
  std::lock_guard Guard(SharesLock);
  auto Found = shares().find(targetOf(Type, Number));
  *Share = Found == shares().end() ? MKL_MIC_AUTO_WORKDIVISION : Found->second;
  return validate(Type, Number);
}

int MKL_MIC_Set_Max_Memory(MKL_MIC_TARGET_TYPE Type, int Number, size_t) {
  return validate(Type, Number);
}

int MKL_MIC_Free_Memory(MKL_MIC_TARGET_TYPE Type, int Number) {
  return validate(Type, Number);
}

int MKL_MIC_Set_Device_Num_Threads(MKL_MIC_TARGET_TYPE Type, int Number,
                                   int Threads) {
  return Threads > 0 ? validate(Type, Number) : MKL_MIC_FAILED;
}

int MKL_MIC_Get_Cpuinfo(MKL_MIC_TARGET_TYPE Type, int Number, int *Cores,
                        int *Threads, double *Hertz) {
  *Cores = *Threads = omp_get_num_procs();
  *Hertz = MKL_Get_Cpu_Frequency() * 1e9;
  return validate(Type, Number);
}

int MKL_MIC_Get_Meminfo(MKL_MIC_TARGET_TYPE Type, int Number, int *Total,
                        int *Available) {
  struct sysinfo System;
  sysinfo(&System);
  auto Kilobytes = [&](unsigned long Units) {
    return std::min<unsigned long>(Units * System.mem_unit >> 10, __INT_MAX__);
  };
  *Total = Kilobytes(System.totalram);
  *Available = Kilobytes(System.freeram);
  return validate(Type, Number);
}

int MKL_MIC_Set_Resource_Limit(double Fraction) {
  bool InRange = Fraction >= 0 && Fraction <= 1;
  if (InRange)
    ResourceLimit = Fraction;
  return statusOf(InRange);
}

int MKL_MIC_Get_Resource_Limit(double *Fraction) {
  *Fraction = ResourceLimit;
  return 0;
}

int MKL_MIC_Set_Offload_Report(int On) {
  static std::atomic<int> Previous = 1;
  _Offload_report(On != 0);
  return Previous.exchange(On != 0);
}

int MKL_MIC_Set_Flags(int New) { return Flags.exchange(New); }
int MKL_MIC_Get_Flags() { return Flags; }

int MKL_MIC_Get_Status() {
  return Enabled ? MKL_MIC_SUCCESS : MKL_MIC_DISABLED;
}
void MKL_MIC_Clear_Status() {}
void MKL_MIC_Register_Memory(int) {}

extern "C" {
int mkl_mic_enable_() { return MKL_MIC_Enable(); }
int mkl_mic_disable_() { return MKL_MIC_Disable(); }
int mkl_mic_get_device_count_() { return MKL_MIC_Get_Device_Count(); }
int mkl_mic_set_workdivision_(const MKL_MIC_TARGET_TYPE *Type,
                              const int *Number, const double *Share) {
  return MKL_MIC_Set_Workdivision(*Type, *Number, *Share);
}
int mkl_mic_get_workdivision_(const MKL_MIC_TARGET_TYPE *Type,
                              const int *Number, double *Share) {
  return MKL_MIC_Get_Workdivision(*Type, *Number, Share);
}
}
