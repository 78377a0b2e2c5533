# The flags that build translated code. The tools, the pkg-config file and the
# CMake package are all made from these lists. None names an install folder.

set(LEO_OPENMP_FLAGS -fopenmp -fopenmp-version=52)
set(LEO_CPU_DEVICE_FLAG -fopenmp-targets=x86_64-pc-linux-gnu)
# Clang warns of a target named twice, so the link's flags do not name it.
set(LEO_CPU_LINK_FLAGS --offload-link -lomptarget)

# What icc accepted and assumed. Each flag is valid for both C and C++.
set(LEO_LANGUAGE_FLAGS
  -fdeclspec -fcommon -fno-strict-return -fno-math-errno
  -Wno-implicit-int -Wno-deprecated-non-prototype -Wno-c++11-narrowing
  -Wno-register -Wno-dynamic-exception-spec -Wno-reserved-user-defined-literal
  -Wno-writable-strings -Wno-vla-cxx-extension
  -Wno-missing-template-arg-list-after-template-kw
  -Wno-error=implicit-function-declaration -Wno-error=int-conversion
  -Wno-error=incompatible-pointer-types -Wno-error=return-mismatch
  -Wno-error=non-pod-varargs -Wno-error=address-of-temporary
  -include leo_intel.h)

set(LEO_OFFLOAD_MACRO -D__INTEL_OFFLOAD)
# One word, since build tools drop the repeats of a flag like -Xarch_device.
set(LEO_CARD_MACROS -Wp,-D__MIC__,-D__KNC__,-D__TARGET_ARCH_MIC)
# Without unique names, regions in the static functions of a header would all
# run the first file's kernel.
set(LEO_DEVICE_FLAGS
  -funique-internal-linkage-names -Xarch_device ${LEO_CARD_MACROS})

# Clang hands the -l flags of a link to that of the CPU device's image too.
set(LEO_LIBRARY_FLAGS
  -Wl,-rpath,${LLVM_LIBRARY_DIR}
  -Wl,--push-state,--as-needed -llapacke -lopenblas -lstdc++ -lm
  -Wl,--pop-state)

set(LEO_RUNTIME_FLAGS -lleo)
get_property(Symbols GLOBAL PROPERTY LEO_WRAPPED_SYMBOLS)
list(TRANSFORM Symbols PREPEND -Wl,--wrap=)
list(APPEND LEO_RUNTIME_FLAGS ${Symbols})

set(LEO_DEVICE_RUNTIME_FLAGS)
get_property(Symbols GLOBAL PROPERTY LEO_DEVICE_WRAPPED_SYMBOLS)
foreach(Symbol IN LISTS Symbols)
  list(APPEND LEO_DEVICE_RUNTIME_FLAGS -Xoffload-linker --wrap=${Symbol})
endforeach()
