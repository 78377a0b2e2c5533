/* Stands in for the header of Intel's offload runtime. */

#ifndef LEO_OFFLOAD_H
#define LEO_OFFLOAD_H

#include <leo_shared.h>
#include <omp.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum TARGET_TYPE { TARGET_NONE, TARGET_HOST, TARGET_MIC } TARGET_TYPE;
#define DEFAULT_TARGET_TYPE TARGET_MIC
#define DEFAULT_TARGET_NUMBER 0
#define TARGET_ATTRIBUTE LEO_ON_DEVICE
#ifndef LEO_ON_DEVICE
#define LEO_ON_DEVICE
#endif

typedef enum {
  OFFLOAD_SUCCESS,
  OFFLOAD_DISABLED,
  OFFLOAD_UNAVAILABLE,
  OFFLOAD_OUT_OF_MEMORY,
  OFFLOAD_PROCESS_DIED,
  OFFLOAD_ERROR
} _Offload_result;

typedef struct {
  _Offload_result result;
  int device_number;
  size_t data_sent, data_received;
} _Offload_status;

#define OFFLOAD_STATUS_INIT(status) ((status).result = OFFLOAD_DISABLED)
#define OFFLOAD_STATUS_INITIALIZER {OFFLOAD_DISABLED, -1, 0, 0}

int _Offload_number_of_devices(void);
int _Offload_get_device_number(void);
int _Offload_get_physical_device_number(void);
int _Offload_signaled(int device, void *tag);
void _Offload_report(int on);
int _Offload_find_associated_mic_memory(int device, const void *host,
                                        void **host_base, uint64_t *length,
                                        void **device_address,
                                        uint64_t *start_offset, int *is_static);

typedef int64_t _Offload_stream;
_Offload_stream _Offload_stream_create(int device, int cpus);
int _Offload_stream_destroy(int device, _Offload_stream stream);
int _Offload_stream_delete(_Offload_stream stream);
int _Offload_stream_completed(int device, _Offload_stream stream);
int _Offload_stream_is_empty(_Offload_stream stream);
int _Offload_device_streams_completed(int device);

void omp_set_num_threads_target(TARGET_TYPE type, int device, int threads);
int omp_get_max_threads_target(TARGET_TYPE type, int device);
int omp_get_num_procs_target(TARGET_TYPE type, int device);
void omp_set_dynamic_target(TARGET_TYPE type, int device, int on);
int omp_get_dynamic_target(TARGET_TYPE type, int device);
void omp_set_nested_target(TARGET_TYPE type, int device, int on);
int omp_get_nested_target(TARGET_TYPE type, int device);
void omp_set_schedule_target(TARGET_TYPE type, int device, omp_sched_t kind,
                             int chunk);
void omp_get_schedule_target(TARGET_TYPE type, int device, omp_sched_t *kind,
                             int *chunk);

#define LEO_DECLARE_LOCK(name)                                                 \
  typedef struct {                                                             \
    omp_##name##_t lock;                                                       \
  } omp_##name##_target_t;                                                     \
  void omp_init_##name##_target(TARGET_TYPE, int, omp_##name##_target_t *);    \
  void omp_destroy_##name##_target(TARGET_TYPE, int, omp_##name##_target_t *); \
  void omp_set_##name##_target(TARGET_TYPE, int, omp_##name##_target_t *);     \
  void omp_unset_##name##_target(TARGET_TYPE, int, omp_##name##_target_t *);   \
  int omp_test_##name##_target(TARGET_TYPE, int, omp_##name##_target_t *);
LEO_DECLARE_LOCK(lock)
LEO_DECLARE_LOCK(nest_lock)
#undef LEO_DECLARE_LOCK

#ifdef __cplusplus
}
#endif

#endif
