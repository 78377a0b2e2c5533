// The environment that code on a device sees, and the settings read from it.

#ifndef LEO_RUNTIME_ENVIRONMENT_H
#define LEO_RUNTIME_ENVIRONMENT_H

#include <cstddef>
#include <omp.h>

namespace leo {

/// The OpenMP settings that last from one region to the next.
struct Settings {
  int Threads, Dynamic, ActiveLevels, Chunk;
  omp_sched_t Schedule;

  static Settings ofThisThread();
  /// Gives them to this thread, whose settings are Now.
  void replace(const Settings &Now) const;
};

/// What a device starts with, under MIC_ENV_PREFIX.
Settings initialSettings(int Device);

/// MIC_STACKSIZE, in bytes.
size_t regionStackSize();

} // namespace leo

#endif
