// What regions call of libc, libstdc++ and Intel's runtime that a GPU lacks.
// It is compiled for each GPU into LLVM's device runtime, where no system
// header can be used. lib/Record/Gpu/Library.cpp lists these names for the
// check.

using Size = __SIZE_TYPE__;

extern "C" {
void *malloc(Size);
void free(void *);
int printf(const char *, ...);
double omp_get_wtime();
int omp_get_device_num();
int omp_get_num_devices();
}

// A program's own definition takes the place of any of these.
#define LEO_SUPPLIED [[gnu::weak]]

namespace {

[[noreturn]] void stop(const char *Why) {
  printf("offload error: %s on the device\n", Why);
  __builtin_trap();
}

void splitTime(long *Parts, double PerSecond) {
  const double Now = omp_get_wtime();
  Parts[0] = long(Now);
  Parts[1] = long((Now - double(Parts[0])) * PerSecond);
}

} // namespace

extern "C" {

// The device's output is flushed when its kernel ends.
LEO_SUPPLIED void *stdout = nullptr;
LEO_SUPPLIED void *stderr = nullptr;
LEO_SUPPLIED int fflush(void *) { return 0; }
LEO_SUPPLIED int puts(const char *Text) { return printf("%s\n", Text); }
LEO_SUPPLIED int putchar(int C) {
  printf("%c", C);
  return static_cast<unsigned char>(C);
}
// glibc's putchar is an inline call of this.
LEO_SUPPLIED int putc(int C, void *) { return putchar(C); }

LEO_SUPPLIED void *calloc(Size Count, Size Each) {
  Size Bytes;
  if (__builtin_mul_overflow(Count, Each, &Bytes))
    return nullptr;
  char *Block = static_cast<char *>(malloc(Bytes));
  for (Size I = 0; Block && I < Bytes; ++I)
    Block[I] = 0;
  return Block;
}

// _mm_malloc and _mm_free. The block's own address precedes the aligned one.
void *leo_gpu_memalign(Size Alignment, Size Bytes) {
  Alignment = Alignment < sizeof(void *) ? sizeof(void *) : Alignment;
  if (Alignment & (Alignment - 1) ||
      __builtin_add_overflow(Bytes, Alignment, &Bytes))
    return nullptr;
  char *Block = static_cast<char *>(malloc(Bytes));
  if (!Block)
    return nullptr;
  char *Aligned = __builtin_align_down(Block + Alignment, Alignment);
  reinterpret_cast<void **>(Aligned)[-1] = Block;
  return Aligned;
}
void leo_gpu_free(void *Aligned) {
  if (Aligned)
    free(static_cast<void **>(Aligned)[-1]);
}

LEO_SUPPLIED Size strlen(const char *Text) {
  Size Length = 0;
  while (Text[Length])
    ++Length;
  return Length;
}
LEO_SUPPLIED int strncmp(const char *A, const char *B, Size Most) {
  for (; Most && *A && *A == *B; --Most)
    ++A, ++B;
  return Most ? static_cast<unsigned char>(*A) - static_cast<unsigned char>(*B)
              : 0;
}
LEO_SUPPLIED int strcmp(const char *A, const char *B) {
  return strncmp(A, B, ~Size(0));
}
LEO_SUPPLIED char *strcpy(char *To, const char *From) {
  for (char *Next = To; (*Next++ = *From++);) {
  }
  return To;
}

// The device's clock has its own origin, as the card's had.
LEO_SUPPLIED int gettimeofday(long *Time, void *) {
  splitTime(Time, 1e6);
  return 0;
}
LEO_SUPPLIED int clock_gettime(int, long *Time) {
  splitTime(Time, 1e9);
  return 0;
}
LEO_SUPPLIED long clock() { return long(omp_get_wtime() * 1e6); }
LEO_SUPPLIED long time(long *Result) {
  const long Now = long(omp_get_wtime());
  return Result ? *Result = Now : Now;
}
LEO_SUPPLIED double dsecnd() { return omp_get_wtime(); }

// On the card too, a region that ended its process failed the program.
LEO_SUPPLIED void exit(int Status) {
  printf("offload error: exit(%d) on the device\n", Status);
  __builtin_trap();
}
LEO_SUPPLIED void abort() { stop("abort"); }

LEO_SUPPLIED int _Offload_get_device_number() { return omp_get_device_num(); }
LEO_SUPPLIED int _Offload_get_physical_device_number() {
  return omp_get_device_num();
}
LEO_SUPPLIED int _Offload_number_of_devices() { return omp_get_num_devices(); }

} // extern "C"

// What libstdc++'s containers call in place of throwing.
namespace std { // NOLINT(cert-dcl58-cpp,bugprone-std-namespace-modification)
LEO_SUPPLIED void __throw_bad_alloc() { stop("std::bad_alloc"); }
LEO_SUPPLIED void __throw_bad_array_new_length() { stop("std::bad_alloc"); }
LEO_SUPPLIED void __throw_length_error(const char *Why) { stop(Why); }
LEO_SUPPLIED void __throw_out_of_range_fmt(const char *, ...) {
  stop("std::out_of_range");
}
} // namespace std
