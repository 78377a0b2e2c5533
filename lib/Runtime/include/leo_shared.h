/* Virtual shared memory: data that has one address on the host and on every
   device. In C this includes no libc header, so it can stand above a program's
   feature macros. */

#ifndef LEO_SHARED_H
#define LEO_SHARED_H

#include <leo.h>

#ifdef __cplusplus
extern "C" {
#endif

void *_Offload_shared_malloc(leo_size size);
void *_Offload_shared_aligned_malloc(leo_size size, leo_size alignment);
void _Offload_shared_free(void *block);
void _Offload_shared_aligned_free(void *block);

/* The depend item that makes spawned offloads take turns. */
extern char leo_shared_calls;

/* Has `link` called before each device's first use. Several files may name one
   variable, until the library with the given handle is unloaded. */
void leo_add_shared(const volatile void *variable, leo_size size,
                    void *(*link)(int device), void *library);
/* Makes such a variable its own device copy. */
void leo_share(int device, const volatile void *variable);
extern void *__dso_handle __attribute__((visibility("hidden")));

#ifdef __cplusplus
}
#endif

/* Points each device's link to a `declare target link` variable at the host's
   storage, before the device's first use. */
#define LEO_SHARE(variable) LEO_SHARE_COUNTED(variable, __COUNTER__)
#define LEO_SHARE_MEMBER(name) LEO_SHARE_AS(name, name)
#define LEO_SHARE_COUNTED(variable, id) LEO_SHARE_AS(variable, id)
#define LEO_SHARE_AS(variable, id)                                             \
  static void *leo_link_##id(int leo_dev) {                                    \
    leo_share(leo_dev, __builtin_addressof(variable));                         \
    LEO_PRAGMA(clang diagnostic push)                                          \
    LEO_PRAGMA(clang diagnostic ignored "-Wopenmp-mapping")                    \
    LEO_PRAGMA(omp target enter data device(leo_dev) map(alloc : variable))    \
    LEO_PRAGMA(clang diagnostic pop)                                           \
    return (void *)__builtin_addressof(variable);                              \
  }                                                                            \
  __attribute__((constructor(200))) static void leo_share_##id(void) {         \
    leo_add_shared(__builtin_addressof(variable), sizeof variable,             \
                   leo_link_##id, &__dso_handle);                              \
  }                                                                            \
  typedef int leo_shared_##id

#ifdef __cplusplus
extern "C++" {
#include <new>

namespace __offload {

template <class T> struct shared_allocator {
  typedef T value_type, *pointer, &reference;
  typedef const T *const_pointer, &const_reference;
  typedef leo_size size_type;
  typedef __PTRDIFF_TYPE__ difference_type;
  template <class U> struct rebind {
    typedef shared_allocator<U> other;
  };

  shared_allocator() {}
  template <class U> shared_allocator(const shared_allocator<U> &) {}

  T *allocate(size_type count, const void * = 0) {
    void *block =
        count > max_size()
            ? 0
            : _Offload_shared_aligned_malloc(count * sizeof(T), __alignof__(T));
#ifdef __cpp_exceptions
    if (!block)
      throw std::bad_alloc();
#endif
    return static_cast<T *>(block);
  }
  void deallocate(T *block, size_type) { _Offload_shared_aligned_free(block); }
  size_type max_size() const { return __PTRDIFF_MAX__ / sizeof(T); }
#if __cplusplus < 201103L
  void construct(T *place, const T &value) { ::new ((void *)place) T(value); }
  void destroy(T *place) { place->~T(); }
#endif
};

template <class T, class U>
bool operator==(const shared_allocator<T> &, const shared_allocator<U> &) {
  return true;
}
template <class T, class U>
bool operator!=(const shared_allocator<T> &, const shared_allocator<U> &) {
  return false;
}

} // namespace __offload
}
#endif

#endif
