# libleo and the headers that translated programs include. The build tree has
# the layout of an installed one: lib/libleo.so and include/leo2omp/.

find_library(LEO_OMP_LIBRARY omp REQUIRED HINTS ${LLVM_LIBRARY_DIR})
find_library(LEO_OMPTARGET_LIBRARY omptarget REQUIRED HINTS ${LLVM_LIBRARY_DIR})

add_compile_definitions(LEO_BUILDING_RUNTIME)
add_library(leo SHARED
  AddressTable.cpp Construct.cpp Devices.cpp Directives.cpp Environment.cpp
  Issue.cpp Queries.cpp Queue.cpp Sections.cpp Status.cpp Stop.cpp Streams.cpp
  Symbols.cpp Tags.cpp TargetPointers.cpp Variables.cpp
  Mends/Buffers.cpp Mends/Failure.cpp Mends/Rebind.cpp Mends/RegionThread.cpp
  Mends/LibraryTags.cpp Mends/Tasks.cpp Mends/Waits.cpp)
target_compile_options(leo PRIVATE -fno-semantic-interposition -mtls-dialect=gnu2)
target_include_directories(leo PRIVATE . include)
target_link_libraries(leo PRIVATE ${LEO_OMPTARGET_LIBRARY} ${LEO_OMP_LIBRARY})
# Workers and rebound slots outlive a dlclose of the library that brought them.
target_link_options(leo PRIVATE -Wl,-z,nodelete -Wl,-Bsymbolic-functions)
set_target_properties(leo PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR})

# A link for each header, since generated ones join them.
set(HeaderFolder ${PROJECT_BINARY_DIR}/include/leo2omp)
file(REMOVE_RECURSE ${HeaderFolder})
file(MAKE_DIRECTORY ${HeaderFolder})
file(GLOB Headers CONFIGURE_DEPENDS include/*)
foreach(Header IN LISTS Headers)
  cmake_path(GET Header FILENAME Name)
  file(CREATE_LINK ${Header} ${HeaderFolder}/${Name} SYMBOLIC)
endforeach()

add_subdirectory(Mkl)
add_subdirectory(Gemm)
add_subdirectory(Gpu)
add_subdirectory(Trace)
add_subdirectory(Fortran)
add_subdirectory(Check)
target_sources(leo PRIVATE Shared/Globals.cpp Shared/Heap.cpp)

# The symbols that programs reach libleo's version of through the linker's
# --wrap. A folder adds its own to this property.
set_property(GLOBAL APPEND PROPERTY LEO_WRAPPED_SYMBOLS
  leo_device __tgt_register_lib __tgt_unregister_lib __tgt_target_kernel
  __tgt_target_data_begin_mapper __tgt_target_data_begin_nowait_mapper
  __tgt_target_data_update_mapper __tgt_target_data_update_nowait_mapper
  __tgt_target_data_end_mapper __tgt_target_data_end_nowait_mapper
  __kmpc_omp_target_task_alloc __kmpc_omp_task __kmpc_omp_task_with_deps
  __kmpc_omp_taskwait __kmpc_omp_taskwait_deps_51 __kmpc_end_taskgroup
  __kmpc_barrier)
set_property(GLOBAL APPEND PROPERTY LEO_DEVICE_WRAPPED_SYMBOLS
  getenv pthread_create)
