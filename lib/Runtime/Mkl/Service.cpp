// MKL's thread settings, clocks and version, for C and for Fortran.

#include "Devices.h"
#include "Gemm/HostBlas.h"
#include "Gemm/Threads.h"
#include "mkl_service.h"
#include "mkl_version.h"
#include <atomic>
#include <chrono>
#include <cstdio>
#include <omp.h>
#include <thread>

using namespace leo;

namespace {

std::atomic<bool> Dynamic = true;

double now() {
  using namespace std::chrono;
  return duration<double>(steady_clock::now().time_since_epoch()).count();
}

} // namespace

void MKL_Set_Num_Threads(int Threads) {
  if (Threads < 1)
    return;
  gemm::setThreadLimit(currentDevice(), Threads);
  if (currentDevice() < 0)
    gemm::blas::resizePool(std::min(Threads, omp_get_num_procs()));
}

int MKL_Set_Num_Threads_Local(int Threads) {
  return gemm::setLocalThreadLimit(Threads);
}

int MKL_Get_Max_Threads() { return gemm::threadLimit(currentDevice()); }

int MKL_Domain_Set_Num_Threads(int Threads, int Domain) {
  if (Domain == MKL_DOMAIN_ALL || Domain == MKL_DOMAIN_BLAS)
    MKL_Set_Num_Threads(Threads);
  return 1;
}

int MKL_Domain_Get_Max_Threads(int) { return MKL_Get_Max_Threads(); }

void MKL_Set_Dynamic(int On) { Dynamic = On; }
int MKL_Get_Dynamic() { return Dynamic; }

// Counted from the first call, so that a float keeps its precision.
double dsecnd() {
  static const double Start = now();
  return now() - Start;
}
float second() { return dsecnd(); }
double DSECND() { return dsecnd(); }
float SECOND() { return second(); }

void MKL_Get_Cpu_Clocks(unsigned long long *Clocks) {
  *Clocks = __builtin_readcyclecounter();
}

double MKL_Get_Clocks_Frequency() {
  static const double Gigahertz = [] {
    double Start = now();
    auto Clocks = __builtin_readcyclecounter();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return (__builtin_readcyclecounter() - Clocks) / (now() - Start) / 1e9;
  }();
  return Gigahertz;
}
double MKL_Get_Cpu_Frequency() { return MKL_Get_Clocks_Frequency(); }
double MKL_Get_Max_Cpu_Frequency() { return MKL_Get_Clocks_Frequency(); }

void MKL_Get_Version(MKLVersion *Version) {
  static char Status[] = "Stand-in", Build[] = "leo2omp " LEO_VERSION,
              Machine[] = "x86-64";
  *Version = {.MajorVersion = __INTEL_MKL__,
              .MinorVersion = __INTEL_MKL_MINOR__,
              .UpdateVersion = __INTEL_MKL_UPDATE__,
              .ProductStatus = Status,
              .Build = Build,
              .Processor = Machine,
              .Platform = Machine};
}

void MKL_Get_Version_String(char *Buffer, int Length) {
  if (Length > 0)
    std::snprintf(Buffer, Length, "leo2omp %s stand-in for MKL, on %s",
                  LEO_VERSION, gemm::blas::name());
}

extern "C" {
double dsecnd_() { return dsecnd(); }
void mkl_set_num_threads_(const int *N) { MKL_Set_Num_Threads(*N); }
int mkl_set_num_threads_local_(const int *N) {
  return MKL_Set_Num_Threads_Local(*N);
}
int mkl_get_max_threads_() { return MKL_Get_Max_Threads(); }
void mkl_set_dynamic_(const int *On) { MKL_Set_Dynamic(*On); }
void mkl_free_buffers_() { MKL_Free_Buffers(); }
}
