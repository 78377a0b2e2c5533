leo_library(leoConsole Console.cpp)

add_executable(leo2omp Arguments.cpp BuildAdvice.cpp Leo2omp.cpp Migration.cpp
               Verification.cpp)

target_link_libraries(leo2omp PRIVATE leoConsole leoDriver leoVerify)

add_executable(leo-cc LeoCc.cpp)
target_link_libraries(leo-cc PRIVATE leoConsole leoDriver leoVerify)
add_dependencies(leo-cc leo2omp leo leo_plugin)

# Relocating Clang's tables would be most of the start-up time.
target_link_options(leo2omp PRIVATE -no-pie)
target_link_options(leo-cc PRIVATE -no-pie)

# The other names of leo-cc, and the folder that stands in for Intel's tools.
set(Links ${PROJECT_BINARY_DIR}/libexec/leo2omp)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin ${Links})
file(CREATE_LINK leo-cc ${PROJECT_BINARY_DIR}/bin/leo-c++ SYMBOLIC)
file(CREATE_LINK leo-cc ${PROJECT_BINARY_DIR}/bin/leo-fc SYMBOLIC)
foreach(Name icc icpc ifort)
  file(CREATE_LINK ../../bin/leo-cc ${Links}/${Name} SYMBOLIC)
endforeach()
configure_file(intel-tool.sh ${Links}/intel-tool COPYONLY)
foreach(Name xiar xild mpiicc mpiicpc mpiifort)
  file(CREATE_LINK intel-tool ${Links}/${Name} SYMBOLIC)
endforeach()
