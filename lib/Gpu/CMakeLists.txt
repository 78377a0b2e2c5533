# GPU support has a part in two stages: what reads the AST, and what edits.
target_sources(leoRecord PRIVATE
  Allocations.cpp Dissolving.cpp Library.cpp Limits.cpp Loops.cpp
  Prologue.cpp Splitting.cpp Survey.cpp)
target_link_libraries(leoRecord PUBLIC leoGemm)
target_sources(leoEmit PRIVATE
  Allocators.cpp Copies.cpp Program.cpp Readiness.cpp Teams.cpp)

# Clang loads this, and supplies the symbols of LLVM.
add_library(leo_kernel_names MODULE KernelNames.cpp)
target_include_directories(leo_kernel_names SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
install(TARGETS leo_kernel_names LIBRARY DESTINATION lib)
