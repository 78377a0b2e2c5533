/* MKL's service calls. As in MKL, the lower-case names are macros: the symbols
   of those names are Fortran's, and take their arguments by address. */

#ifndef LEO_MKL_SERVICE_H
#define LEO_MKL_SERVICE_H

#include "mkl_types.h"
#include <stdlib.h>

LEO_MKL_BEGIN

#define mkl_malloc MKL_malloc
#define mkl_calloc MKL_calloc
#define mkl_realloc MKL_realloc
#define mkl_free MKL_free
#define mkl_mem_stat MKL_Mem_Stat
#define mkl_peak_mem_usage MKL_Peak_Mem_Usage
#define mkl_free_buffers MKL_Free_Buffers
#define mkl_thread_free_buffers MKL_Thread_Free_Buffers
#define mkl_disable_fast_mm MKL_Disable_Fast_MM
#define MKL_PEAK_MEM_DISABLE 0
#define MKL_PEAK_MEM_ENABLE 1
#define MKL_PEAK_MEM_RESET (-1)
#define MKL_PEAK_MEM 2
void *MKL_malloc(size_t size, int alignment);
void *MKL_calloc(size_t count, size_t size, int alignment);
void *MKL_realloc(void *block, size_t size);
void MKL_free(void *block);
MKL_INT64 MKL_Mem_Stat(int *blocks);
MKL_INT64 MKL_Peak_Mem_Usage(int mode);
void MKL_Free_Buffers(void);
void MKL_Thread_Free_Buffers(void);
int MKL_Disable_Fast_MM(void);

#define mkl_set_num_threads MKL_Set_Num_Threads
#define mkl_set_num_threads_local MKL_Set_Num_Threads_Local
#define mkl_get_max_threads MKL_Get_Max_Threads
#define mkl_domain_set_num_threads MKL_Domain_Set_Num_Threads
#define mkl_domain_get_max_threads MKL_Domain_Get_Max_Threads
#define mkl_set_dynamic MKL_Set_Dynamic
#define mkl_get_dynamic MKL_Get_Dynamic
void MKL_Set_Num_Threads(int threads);
int MKL_Set_Num_Threads_Local(int threads);
int MKL_Get_Max_Threads(void);
int MKL_Domain_Set_Num_Threads(int threads, int domain);
int MKL_Domain_Get_Max_Threads(int domain);
void MKL_Set_Dynamic(int on);
int MKL_Get_Dynamic(void);

#define mkl_get_cpu_clocks MKL_Get_Cpu_Clocks
#define mkl_get_cpu_frequency MKL_Get_Cpu_Frequency
#define mkl_get_max_cpu_frequency MKL_Get_Max_Cpu_Frequency
#define mkl_get_clocks_frequency MKL_Get_Clocks_Frequency
double dsecnd(void);
double DSECND(void);
float second(void);
float SECOND(void);
void MKL_Get_Cpu_Clocks(unsigned MKL_INT64 *clocks);
double MKL_Get_Cpu_Frequency(void);
double MKL_Get_Max_Cpu_Frequency(void);
double MKL_Get_Clocks_Frequency(void);

#define mkl_get_version MKL_Get_Version
#define mkl_get_version_string MKL_Get_Version_String
#define mkl_verbose MKL_Verbose
#define mkl_finalize MKL_Finalize
typedef void (*XerblaEntry)(const char *routine, const int *position,
                            const int length);
void MKL_Get_Version(MKLVersion *version);
void MKL_Get_Version_String(char *buffer, int length);
int MKL_Verbose(int on);
void MKL_Finalize(void);
XerblaEntry mkl_set_xerbla(XerblaEntry handler);

/* Automatic offload. The settings are kept and read back; all the work stays on
   the host, whose cores are the CPU device's too. */
typedef enum MKL_MIC_TARGET_TYPE {
  MKL_TARGET_NONE,
  MKL_TARGET_HOST,
  MKL_TARGET_MIC
} MKL_MIC_TARGET_TYPE;
#define MKL_MIC_DEFAULT_TARGET_TYPE MKL_TARGET_MIC
#define MKL_MIC_DEFAULT_TARGET_NUMBER 0
#define MKL_MIC_AUTO_WORKDIVISION (-1.0)
#define MKL_MIC_DEFAULT_FLAGS 0
#define MKL_MIC_DISABLE_HOST_FALLBACK 1
#define MKL_MIC_SUCCESS 0
#define MKL_MIC_NOT_IMPL 1
#define MKL_MIC_HOST_FALLBACK 2
#define MKL_MIC_DISABLED 3
#define MKL_MIC_FAILED (-1)
#define MKL_MIC_HOST_FALLBACK_DISABLED (-2)

#define mkl_mic_enable MKL_MIC_Enable
#define mkl_mic_disable MKL_MIC_Disable
#define mkl_mic_get_device_count MKL_MIC_Get_Device_Count
#define mkl_mic_set_workdivision MKL_MIC_Set_Workdivision
#define mkl_mic_get_workdivision MKL_MIC_Get_Workdivision
#define mkl_mic_set_max_memory MKL_MIC_Set_Max_Memory
#define mkl_mic_free_memory MKL_MIC_Free_Memory
#define mkl_mic_set_device_num_threads MKL_MIC_Set_Device_Num_Threads
#define mkl_mic_get_cpuinfo MKL_MIC_Get_Cpuinfo
#define mkl_mic_get_meminfo MKL_MIC_Get_Meminfo
#define mkl_mic_set_resource_limit MKL_MIC_Set_Resource_Limit
#define mkl_mic_get_resource_limit MKL_MIC_Get_Resource_Limit
#define mkl_mic_set_offload_report MKL_MIC_Set_Offload_Report
#define mkl_mic_set_flags MKL_MIC_Set_Flags
#define mkl_mic_get_flags MKL_MIC_Get_Flags
#define mkl_mic_get_status MKL_MIC_Get_Status
#define mkl_mic_clear_status MKL_MIC_Clear_Status
#define mkl_mic_register_memory MKL_MIC_Register_Memory
int MKL_MIC_Enable(void);
int MKL_MIC_Disable(void);
int MKL_MIC_Get_Device_Count(void);
int MKL_MIC_Set_Workdivision(MKL_MIC_TARGET_TYPE, int, double share);
int MKL_MIC_Get_Workdivision(MKL_MIC_TARGET_TYPE, int, double *share);
int MKL_MIC_Set_Max_Memory(MKL_MIC_TARGET_TYPE, int, size_t kilobytes);
int MKL_MIC_Free_Memory(MKL_MIC_TARGET_TYPE, int);
int MKL_MIC_Set_Device_Num_Threads(MKL_MIC_TARGET_TYPE, int, int threads);
int MKL_MIC_Get_Cpuinfo(MKL_MIC_TARGET_TYPE, int, int *cores, int *threads,
                        double *hertz);
int MKL_MIC_Get_Meminfo(MKL_MIC_TARGET_TYPE, int, int *total, int *available);
int MKL_MIC_Set_Resource_Limit(double fraction);
int MKL_MIC_Get_Resource_Limit(double *fraction);
int MKL_MIC_Set_Offload_Report(int on);
int MKL_MIC_Set_Flags(int flags);
int MKL_MIC_Get_Flags(void);
int MKL_MIC_Get_Status(void);
void MKL_MIC_Clear_Status(void);
void MKL_MIC_Register_Memory(int on);

LEO_MKL_END

#endif
