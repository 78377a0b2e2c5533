// Defines the tag objects of the C++ library for device code.
//
// Before C++17 each is a constant with internal linkage in a system header, and
// so outside `declare target`. Clang refers to one from std::map's operator[]
// and its like, and never defines it for the device. They hold no data.

#define LEO_TAG(Name, Symbol)                                                  \
  extern const char Name __asm__(Symbol);                                      \
  const char Name = 0

namespace leo {
LEO_TAG(PiecewiseConstruct, "_ZStL19piecewise_construct");
LEO_TAG(Ignore, "_ZStL6ignore");
LEO_TAG(AllocatorArgument, "_ZStL13allocator_arg");
LEO_TAG(AdoptLock, "_ZStL10adopt_lock");
LEO_TAG(DeferLock, "_ZStL10defer_lock");
LEO_TAG(TryToLock, "_ZStL11try_to_lock");
} // namespace leo
