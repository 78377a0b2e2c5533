# The flags that build translated code. The tools, the pkg-config file and the
# CMake package are all made from these lists. None names an install folder.

set(LEO_OPENMP_FLAGS -fopenmp -fopenmp-version=52)
set(LEO_CPU_DEVICE_FLAG -fopenmp-targets=x86_64-pc-linux-gnu)
# Naming the target is the one way to a device link that Flang takes too. An
# archive's device code is left out unless asked for, when no object has any.
set(LEO_CPU_LINK_FLAGS
  ${LEO_CPU_DEVICE_FLAG} -Wl,--should-extract=generic -lomptarget)

# What icc accepted and assumed. Each flag is valid for both C and C++.
set(LEO_LANGUAGE_FLAGS
  -fdeclspec -fcommon -fno-strict-return -fno-math-errno
  -Wno-pass-failed -Wno-implicit-int -Wno-deprecated-non-prototype -Wno-c++11-narrowing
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
# Asking for remarks, here of no pass, makes Clang tell the runtime the line and
# the variables of each construct without -g. The offload report shows them.
list(APPEND LEO_DEVICE_FLAGS -Rpass=leo2omp)
# With the plugin, this keeps a region's large locals off the host's stack.
list(APPEND LEO_DEVICE_FLAGS -finline-max-stacksize=262144)
# A command that compiles and links names the target twice.
list(APPEND LEO_DEVICE_FLAGS -Wno-openmp-target)

# Clang hands the -l flags of a link to that of the CPU device's image too.
set(LEO_LIBRARY_FLAGS
  -Wl,-rpath,${LLVM_LIBRARY_DIR}
  -Wl,--push-state,--as-needed -lstdc++ -lm -Wl,--pop-state)
set(LEO_STANDALONE_FLAGS
  -Wl,--push-state,--as-needed -llapacke -lopenblas -Wl,--pop-state)

get_property(Symbols GLOBAL PROPERTY LEO_WRAPPED_SYMBOLS)
list(JOIN Symbols ",--wrap=" Symbols)
set(LEO_RUNTIME_FLAGS -lleo -lleo_blas -Wl,--wrap=${Symbols})
if(LEO_MKL_ROOT)
  cmake_path(GET LEO_MKL_LIBRARY PARENT_PATH MklFolder)
  list(APPEND LEO_RUNTIME_FLAGS -Wl,-rpath,${MklFolder})
endif()

# This is what -Xoffload-linker hands to the linker wrapper, as one word.
get_property(Symbols GLOBAL PROPERTY LEO_DEVICE_WRAPPED_SYMBOLS)
list(JOIN Symbols ",--device-linker=--wrap=" Symbols)
set(LEO_DEVICE_RUNTIME_FLAGS -Wl,--device-linker=--wrap=${Symbols})

# The whole of each kind for the CPU device, as one line.
string(JOIN " " LEO_COMPILE_LINE ${LEO_OPENMP_FLAGS} ${LEO_LANGUAGE_FLAGS}
  ${LEO_OFFLOAD_MACRO} ${LEO_CPU_DEVICE_FLAG} ${LEO_DEVICE_FLAGS})
string(JOIN " " LEO_LINK_LINE -fopenmp ${LEO_RUNTIME_FLAGS}
  ${LEO_DEVICE_RUNTIME_FLAGS} ${LEO_CPU_LINK_FLAGS} ${LEO_LIBRARY_FLAGS})
