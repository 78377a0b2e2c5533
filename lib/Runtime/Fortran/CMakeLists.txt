# What Fortran programs need of libleo, and their modules.

set(Sources Calls.cpp DeviceRuntime.cpp Maps.cpp SharedArrays.cpp)
list(TRANSFORM Sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
target_sources(leo PRIVATE ${Sources})
set_property(GLOBAL APPEND PROPERTY LEO_DEVICE_WRAPPED_SYMBOLS
  __kmpc_ordered __kmpc_end_ordered)

if(NOT LEO_FLANG)
  return()
endif()
set(Folder ${PROJECT_BINARY_DIR}/lib/leo2omp)
file(MAKE_DIRECTORY ${Folder})
foreach(Module ifport leo mic_lib)
  set(Source ${CMAKE_CURRENT_SOURCE_DIR}/${Module}.f90)
  set(Object ${CMAKE_CURRENT_BINARY_DIR}/${Module}.o)
  add_custom_command(OUTPUT ${Object} BYPRODUCTS ${Folder}/${Module}.mod
    COMMAND ${LEO_FLANG} -O2 -fPIC -J ${Folder} -c ${Source} -o ${Object}
    DEPENDS ${Source})
  list(APPEND Objects ${Object})
endforeach()
add_custom_target(leoModules DEPENDS ${Objects})
add_dependencies(leo leoModules)
target_link_libraries(leo PRIVATE ${Objects})
install(DIRECTORY ${Folder} DESTINATION lib)
