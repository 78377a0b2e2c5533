include(Flags.cmake)
configure_file(Config.h.in Driver/Config.h @ONLY)

# These find the rest from their own place, so they serve the build tree too.
set(Package ${PROJECT_BINARY_DIR}/lib/cmake/leo2omp)
configure_file(leo2ompConfig.cmake.in ${Package}/leo2ompConfig.cmake @ONLY)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${Package}/leo2ompConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion)
configure_file(leo2omp.pc.in ${PROJECT_BINARY_DIR}/lib/pkgconfig/leo2omp.pc @ONLY)

leo_library(leoDriver
  CommandLine.cpp Compilation.cpp Database.cpp FileKind.cpp Files.cpp
  FortranFlags.cpp FortranUnits.cpp
  IccFlags.cpp IncludeFinder.cpp Output.cpp Process.cpp Project.cpp SourceScanner.cpp
  Toolchain.cpp Units.cpp Untranslatable.cpp
  DEPENDS leoFortran leoReport leoTranslate)
target_include_directories(leoDriver PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
