include(Flags.cmake)
configure_file(Config.h.in Driver/Config.h @ONLY)

leo_library(leoDriver
  CommandLine.cpp Compilation.cpp Database.cpp FileKind.cpp Files.cpp
  IccFlags.cpp IncludeFinder.cpp Output.cpp Process.cpp Project.cpp SourceScanner.cpp
  Toolchain.cpp Units.cpp Untranslatable.cpp
  DEPENDS leoReport)
target_include_directories(leoDriver PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
if(TARGET leoTranslate)
  target_link_libraries(leoDriver PUBLIC leoTranslate)
endif()
