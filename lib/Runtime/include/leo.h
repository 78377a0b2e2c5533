/* What translated programs call where OpenMP has no words for LEO's meaning.
   docs/runtime.md describes each name. This header includes no other, so it
   can stand above a program's feature macros.

   A `device` is an OpenMP device number, from leo_device. A `queue` is
   &leo_regions, &leo_copies or leo_stream(h), or null for "now". */

#ifndef LEO_H
#define LEO_H

#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ leo_size;

/* Devices. */

/* The device for target(mic:number). When there is none, the result stops the
   program at the first directive or call that uses it. */
int leo_device(int number);
/* Starts a device, for a directive that has nothing else to do. */
void leo_start(int device);
/* The condition of an optional offload. */
int leo_available(void);
/* Fills in an _Offload_status and says whether the directive can go ahead with
   `bytes` of new memory. If so, transfers are counted until leo_status_end. */
int leo_status_begin(void *status, int device, leo_size bytes);
void leo_status_end(void);

/* Queues and tags. As depend items, the queues order a thread's work. */

extern char leo_regions, leo_copies;
char *leo_stream(long handle);
/* The device of a stream, or `otherwise` for handle 0. */
int leo_stream_device(long handle, int otherwise);
#define leo_tag(value) ((char *)(__INTPTR_TYPE__)(value))
/* Raises `tag` when all that is now in the queue is done. */
void leo_signal(int device, char *queue, char *tag);
void leo_wait(int device, char *tag);
/* Waits for the regions that this thread has issued. */
void leo_wait_regions(int device);
/* Handle 0 is every stream of the device, and then device -1 is all devices. */
void leo_wait_stream(int device, long handle);
/* Calls `work` in the queue's order, on a copy of `size` bytes of `data`. */
void leo_enqueue(int device, char *queue, void (*work)(void *),
                 const void *data, leo_size size);

/* Buffers. */

/* The alignment of what this thread's next directive allocates. */
void leo_align(leo_size alignment);
int leo_is_mapped(int device, const volatile void *host);
/* Stops the program if a modifier's slice has too few values. */
void leo_check_count(const char *modifier, long given, long needed);
/* Stops it if the slice of an array is empty. */
void leo_check_length(long length);
/* For omp_aligned_alloc, whose size must be a positive multiple of the
   alignment. A GPU's pinned memory is aligned to 256 bytes and no more. */
#define LEO_PADDED(size, alignment) (((leo_size)(size) | ((alignment) - 1)) + 1)
#ifdef LEO_GPU
#define LEO_ALLOCATOR(alignment)                                               \
  ((alignment) <= 256 && leo_available() ? llvm_omp_target_host_mem_alloc      \
                                         : omp_default_mem_alloc)
#else
#define LEO_ALLOCATOR(alignment) omp_default_mem_alloc
#endif
/* targetptr: `pointer` is the address of the host's pointer variable. */
void leo_target_alloc(int device, void *pointer, leo_size bytes);
void leo_target_adopt(int device, void *pointer, leo_size bytes);
void leo_target_free(int device, char *queue, void *pointer);

/* Copies that are strided, or between different variables. */

#define LEO_MAX_RANK 7
typedef struct {
  const volatile void *first;
  leo_size element;
  int rank;     /* Dimensions are held innermost first. */
  int captured; /* As a source, it is read when the copy is issued. */
  long count[LEO_MAX_RANK], stride[LEO_MAX_RANK];
} leo_section;

leo_section leo_bytes(const volatile void *first, leo_size size);
/* `count` copies of `inner`, each `stride` bytes after the last. */
leo_section leo_repeat(leo_section inner, long count, long stride);
leo_section leo_captured(leo_section source);
#define leo_span(first, count)                                                 \
  leo_repeat(leo_bytes(first, sizeof *(first)), count, sizeof *(first))
void leo_copy_in(int device, char *queue, leo_section to, leo_section from);
void leo_copy_out(int device, char *queue, leo_section to, leo_section from);

/* Gives the offload report the line of the calls above. */
void leo_at(const char *file, int line);
#ifndef LEO_BUILDING_RUNTIME
#define LEO_AT(call) (leo_at(__FILE__, __LINE__), call)
#define leo_signal(...) LEO_AT(leo_signal(__VA_ARGS__))
#define leo_wait(...) LEO_AT(leo_wait(__VA_ARGS__))
#define leo_wait_stream(...) LEO_AT(leo_wait_stream(__VA_ARGS__))
#define leo_enqueue(...) LEO_AT(leo_enqueue(__VA_ARGS__))
#define leo_copy_in(...) LEO_AT(leo_copy_in(__VA_ARGS__))
#define leo_copy_out(...) LEO_AT(leo_copy_out(__VA_ARGS__))
#endif

/* Variables that have a value of their own on the device. */

typedef struct leo_kept *leo_frame;
void leo_end_frame(leo_frame *frame);
#define LEO_FRAME(name)                                                        \
  leo_frame name __attribute__((cleanup(leo_end_frame), unused)) = 0
/* Gives a variable a device copy until its frame ends, or with no frame for
   good. A pointer's copy starts as the device address of its pointee. */
void leo_keep(leo_frame *frame, int device, const volatile void *variable,
              leo_size size);
void leo_keep_pointer(leo_frame *frame, int device, const void *pointer);
/* Notes the initial value of a static local, for leo_keep. */
void leo_remember(const volatile void *variable, leo_size size);
/* Points the device's copy of a pointer, if it has one, into the buffer that
   holds `inside`, at the place that matches the host pointer. */
void leo_attach(int device, char *queue, const void *pointer,
                const volatile void *inside);
/* Copy a mapped function pointer, translating it. */
void leo_send_function(int device, char *queue, const void *pointer);
void leo_fetch_function(int device, char *queue, void *pointer);

/* Clang enters neither file-static variables nor functions in the device's
   address table. These have a small region look the address up. */
void leo_register(const volatile void *host, leo_size size,
                  void *(*locate)(int device));
#define LEO_PRAGMA(text) _Pragma(#text)
#ifdef __MIC__
#define LEO_AT_START(id, address, size)
#else
#define LEO_AT_START(id, address, size)                                        \
  __attribute__((constructor(200))) static void leo_register_##id(void) {      \
    leo_register((const volatile void *)(address), size, leo_locate_##id);     \
  }
#endif
#define LEO_REGISTER_AS(id, address, size)                                     \
  __attribute__((used)) static void *leo_locate_##id(int leo_dev) {            \
    __UINTPTR_TYPE__ leo_found = 0;                                            \
    LEO_PRAGMA(omp target device(leo_dev) map(from : leo_found))               \
    leo_found = (__UINTPTR_TYPE__)(address);                                   \
    return (void *)leo_found;                                                  \
  }                                                                            \
  LEO_AT_START(id, address, size)
#define LEO_DEVICE_STATIC(name)                                                \
  LEO_REGISTER_AS(name, __builtin_addressof(name), sizeof name)
#define LEO_DEVICE_FUNCTION(id, address) LEO_REGISTER_AS(id, address, 0)

#ifdef __cplusplus
}

extern "C++" {
/* In a template, an item may be a pointer in one instantiation and a value in
   the next. leo_item<__typeof__(x)> says what a clause on x moves. */
template <class T> struct leo_item {
  enum { is_pointer = 0 };
  static char *first(const T &value) {
    return (char *)__builtin_addressof(value);
  }
  static leo_size bytes(const T &) { return sizeof(T); }
};
template <class T> struct leo_item<T *> {
  enum { is_pointer = 1 };
  static char *first(T *pointer) { return (char *)pointer; }
  static leo_size bytes(T *pointer) { return pointer ? sizeof(T) : 0; }
};
template <class T> struct leo_address { /* It travels as it is. */
  enum { is_pointer = 1 };
  static char *first(T *) { return 0; }
  static leo_size bytes(T *) { return 0; }
};
template <> struct leo_item<void *> : leo_address<void> {};
template <> struct leo_item<const void *> : leo_address<const void> {};
#if __cplusplus >= 201103L
template <class R, class... A> struct leo_item<R (*)(A...)> {
  static_assert(
      !sizeof(R (*)(A...)),
      "leo2omp: a region cannot take a function "
      "pointer whose type is a template parameter; declare it as R (*f)(...)");
};
#endif
template <class T> struct leo_item<const T> : leo_item<T> {};
}
#endif

#endif
