# Teams on the CPU, and what a GPU needs at run time.

target_sources(leo PRIVATE OneTeam.cpp Recycling.cpp)

set(Symbols __kmpc_fork_teams __kmpc_push_num_teams __kmpc_push_num_teams_51)
foreach(Suffix 4 4u 8 8u)
  list(APPEND Symbols
    __kmpc_for_static_init_${Suffix} __kmpc_dist_for_static_init_${Suffix})
endforeach()
set_property(GLOBAL APPEND PROPERTY LEO_WRAPPED_SYMBOLS ${Symbols})
set_property(GLOBAL APPEND PROPERTY LEO_DEVICE_WRAPPED_SYMBOLS ${Symbols})

set(Names max min llmax llmin umax umin ullmax ullmin)
foreach(Name cospi sinpi sincospi erfinv erfcinv erfcx fdivide norm norm3d norm4d
        rnorm rnorm3d rnorm4d normcdf normcdfinv powi rcbrt rhypot rsqrt)
  list(APPEND Names ${Name} ${Name}f)
endforeach()
foreach(Name IN LISTS Names)
  string(APPEND HideNames "#pragma push_macro(\"${Name}\")\n#undef ${Name}\n"
                          "#define ${Name} leo_cuda_${Name}\n")
  string(APPEND RestoreNames "#pragma pop_macro(\"${Name}\")\n")
endforeach()
configure_file(cuda_math.h.in ${HeaderFolder}/__clang_cuda_math.h @ONLY)

set(LEO_LLVM_SOURCE ${PROJECT_BINARY_DIR}/llvm-source CACHE PATH
    "LLVM's source, for the device runtime; downloaded if it is not there")
add_custom_target(device-runtime USES_TERMINAL
  COMMAND ${PROJECT_SOURCE_DIR}/cmake/device-runtime.sh
    ${LLVM_TOOLS_BINARY_DIR} ${LEO_LLVM_SOURCE} ${PROJECT_BINARY_DIR}/lib/leo2omp)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/leo2omp DESTINATION lib OPTIONAL)
