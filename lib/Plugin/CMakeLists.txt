# Clang loads this, and supplies the symbols of LLVM.
add_library(leo_plugin MODULE Plugin.cpp)
target_include_directories(leo_plugin SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
install(TARGETS leo_plugin LIBRARY DESTINATION lib)
