# libleo and the headers that translated programs include. The build tree has
# the layout of an installed one: lib/libleo.so and include/leo2omp/.

find_library(LEO_OMP_LIBRARY omp REQUIRED HINTS ${LLVM_LIBRARY_DIR})
find_library(LEO_OMPTARGET_LIBRARY omptarget REQUIRED HINTS ${LLVM_LIBRARY_DIR})

add_library(leo SHARED Stop.cpp)
target_include_directories(leo PRIVATE . include)
target_link_libraries(leo PRIVATE ${LEO_OMPTARGET_LIBRARY} ${LEO_OMP_LIBRARY})
# Workers and rebound slots outlive a dlclose of the library that brought them.
target_link_options(leo PRIVATE -Wl,-z,nodelete -Wl,-Bsymbolic-functions)
set_target_properties(leo PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR})

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/include
     ${PROJECT_BINARY_DIR}/include/leo2omp SYMBOLIC)

# The symbols that programs reach libleo's version of through the linker's
# --wrap. A folder adds its own to this property.
set_property(GLOBAL APPEND PROPERTY LEO_WRAPPED_SYMBOLS)
