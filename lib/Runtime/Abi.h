// The calls that Clang emits for OpenMP's device constructs, as LLVM 22's
// libomptarget and libomp define them. Neither installs a header for these.

#ifndef LEO_RUNTIME_ABI_H
#define LEO_RUNTIME_ABI_H

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace leo::abi {

enum MapFlag : int64_t {
  To = 0x1,
  From = 0x2,
  Always = 0x4,
  Delete = 0x8,
  PointerAndObject = 0x10,
  Private = 0x80,
  Literal = 0x100,
  Implicit = 0x200,
  Close = 0x400,
  Present = 0x1000,
  Attach = 0x4000,
  NonContiguous = 0x100000000000,
  MemberOf = int64_t(0xffff000000000000),
};

struct Location {
  int32_t Reserved[4];
  const char *Source; ///< ";file;function;line;column;;"
};

/// Removes and returns what follows the last semicolon.
inline std::string_view takeLastField(std::string_view &Text) {
  const size_t Separator = Text.rfind(';');
  const std::string_view Field = Text.substr(Separator + 1);
  Text = Text.substr(0, Separator);
  return Field;
}

struct SourceLine {
  std::string_view File = "unknown", Function = "";
  unsigned Line = 0;
};

/// Reads from the end, since a file's name may hold a semicolon.
inline SourceLine split(const Location *Where) {
  SourceLine At;
  if (!Where || !Where->Source)
    return At;
  At.File = Where->Source + 1;
  for (int I = 0; I < 3; ++I)
    takeLastField(At.File);
  const std::string_view Number = takeLastField(At.File);
  std::from_chars(Number.begin(), Number.end(), At.Line);
  At.Function = takeLastField(At.File);
  return At;
}

struct KernelArguments {
  uint32_t Version, Count;
  void **Bases, **Pointers;
  int64_t *Sizes, *Flags;
  void **Names, **Mappers;
  uint64_t TripCount;
  uint64_t NoWait : 1, OtherFlags : 63;
  uint32_t Teams[3], Threads[3], SharedMemory;
};

struct Task;
using TaskEntry = int32_t (*)(int32_t, Task *);
struct Task {
  void *Shared;
  TaskEntry Entry;
};

struct Dependence {
  char *Address;
  size_t Length;
  uint8_t Kind;
};

struct Image {
  const char *Begin, *End;
  void *Entries[2];
};

struct OffloadEntry {
  uint64_t Reserved;
  uint16_t Version, Kind;
  uint32_t Flags;
  char *Address;
  const char *Name;
  uint64_t Size, Data;
  void *Auxiliary;
};

struct Binary {
  int32_t ImageCount;
  Image *Images;
  OffloadEntry *Begin, *End;
};

extern "C" {
using DataCall = void(Location *, int64_t Device, int32_t Count, void **Bases,
                      void **Pointers, int64_t *Sizes, int64_t *Flags,
                      void **Names, void **Mappers);
DataCall __tgt_target_data_begin_mapper, __tgt_target_data_update_mapper,
    __tgt_target_data_end_mapper;
int __tgt_target_kernel(Location *, int64_t Device, int32_t Teams,
                        int32_t Threads, void *Region, KernelArguments *);
void __tgt_rtl_init();
void __tgt_register_lib(Binary *);
void __tgt_unregister_lib(Binary *);

Task *__kmpc_omp_task_alloc(Location *, int32_t Thread, int32_t Flags,
                            size_t Size, size_t SharedSize, TaskEntry);
int32_t __kmpc_omp_task(Location *, int32_t Thread, Task *);
int32_t __kmpc_omp_task_with_deps(Location *, int32_t Thread, Task *, int32_t,
                                  Dependence *, int32_t, Dependence *);
void __kmpc_omp_task_begin_if0(Location *, int32_t Thread, Task *);
void __kmpc_omp_task_complete_if0(Location *, int32_t Thread, Task *);
int32_t __kmpc_omp_taskwait(Location *, int32_t Thread);
void __kmpc_omp_taskwait_deps_51(Location *, int32_t Thread, int32_t,
                                 Dependence *, int32_t, Dependence *,
                                 int32_t NoWait);
void __kmpc_end_taskgroup(Location *, int32_t Thread);
void __kmpc_barrier(Location *, int32_t Thread);
}

} // namespace leo::abi

#endif
