# What Fortran programs need of libleo, and their modules.

set(Sources Allocators.cpp Calls.cpp Descriptor.cpp DeviceRuntime.cpp Gaps.cpp
  Maps.cpp SharedArrays.cpp)
list(TRANSFORM Sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
target_sources(leo PRIVATE ${Sources})
set_property(GLOBAL APPEND PROPERTY LEO_DEVICE_WRAPPED_SYMBOLS
  __kmpc_ordered __kmpc_end_ordered)
set_property(GLOBAL APPEND PROPERTY LEO_WRAPPED_SYMBOLS omp_alloc
  omp_aligned_alloc omp_calloc omp_aligned_calloc omp_realloc omp_free)

if(NOT LEO_FLANG)
  return()
endif()
set(Folder ${PROJECT_BINARY_DIR}/lib/leo2omp)
file(MAKE_DIRECTORY ${Folder})
configure_file(allocators.fh ${Folder}/leo_allocators.fh COPYONLY)
configure_file(omp_lib.h.in ${Folder}/omp_lib.h @ONLY)
foreach(Module ifport leo mic_lib omp_lib)
  set(Source ${CMAKE_CURRENT_SOURCE_DIR}/${Module}.f90)
  set(Object ${CMAKE_CURRENT_BINARY_DIR}/${Module}.o)
  add_custom_command(OUTPUT ${Object} BYPRODUCTS ${Folder}/${Module}.mod
    COMMAND ${LEO_FLANG} -O2 -fPIC -J ${Folder} -c ${Source} -o ${Object}
    DEPENDS ${Source} allocators.fh)
  list(APPEND Objects ${Object})
endforeach()
add_custom_target(leoModules DEPENDS ${Objects})
add_dependencies(leo leoModules)
target_link_libraries(leo PRIVATE ${Objects})
install(DIRECTORY ${Folder} DESTINATION lib)
