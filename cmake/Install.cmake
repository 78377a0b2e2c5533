# The installed tree and the Debian package. The tools find the rest relative
# to themselves, so the folder names are fixed and the tree can be moved.

set_target_properties(leo2omp leo-cc PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR})
install(TARGETS leo2omp leo-cc leo leo_mkl
        RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(FILES ${PROJECT_BINARY_DIR}/bin/leo-c++ ${PROJECT_BINARY_DIR}/bin/leo-fc
        DESTINATION bin)
install(FILES ${PROJECT_BINARY_DIR}/lib/libleo_blas.so DESTINATION lib)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/cmake
                  ${PROJECT_BINARY_DIR}/lib/pkgconfig DESTINATION lib)
install(DIRECTORY ${PROJECT_BINARY_DIR}/libexec DESTINATION .
        USE_SOURCE_PERMISSIONS)

# In the build tree the headers are links to their sources.
file(GLOB Headers ${PROJECT_BINARY_DIR}/include/leo2omp/*)
foreach(Header IN LISTS Headers)
  file(REAL_PATH ${Header} Source)
  if(IS_DIRECTORY ${Source})
    install(DIRECTORY ${Source} DESTINATION include/leo2omp)
  else()
    install(FILES ${Source} DESTINATION include/leo2omp)
  endif()
endforeach()

install(DIRECTORY docs/man/ DESTINATION share/man/man1)
install(FILES tool/completion.bash RENAME leo2omp
        DESTINATION share/bash-completion/completions)
install(DIRECTORY docs/ DESTINATION share/doc/leo2omp PATTERN man EXCLUDE)
install(DIRECTORY examples DESTINATION share/doc/leo2omp)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The leo2omp project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
    "translator from Intel's Xeon Phi offload pragmas to OpenMP")
set(CPACK_PACKAGE_DESCRIPTION
    "leo2omp rewrites C, C++ and Fortran that use Intel's Language Extensions for
Offload as OpenMP 5. leo-cc, leo-c++ and leo-fc stand in for Intel's compilers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${LLVM_LIBRARY_DIR})
# What building and running a translated program needs. LLVM's CPU device opens
# libffi.so by that name, and its own package does not depend on it.
set(V ${LLVM_VERSION_MAJOR})
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
  clang-${V} clang-tools-${V} llvm-${V} libomp-${V}-dev liboffload-${V}-dev
  libffi-dev libopenblas-dev liblapacke-dev libsimde-dev)
if(LEO_FLANG)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", flang-${V}, libflang-${V}-dev")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "lld-${V}, mpi-default-dev")
include(CPack)
