leo_library(leoFortran
  File.cpp Flatten.cpp Fortran.cpp Layout.cpp Lowering.cpp Marks.cpp OpenACC.cpp
  OpenMP.cpp Operands.cpp Results.cpp Rewriting.cpp Sightings.cpp Targets.cpp
  Teams.cpp
  DEPENDS leoTranslate)

# Flang's libraries are large, so leo2omp loads them only for a Fortran file.
if(LEO_FLANG)
  add_library(leoFlang MODULE Entities.cpp Flang.cpp)
  # Flang's headers are C++17. The walk is brief, and slow to optimise.
  set_target_properties(leoFlang PROPERTIES CXX_STANDARD 17
    CXX_VISIBILITY_PRESET hidden INSTALL_RPATH ${LLVM_LIBRARY_DIR})
  target_compile_options(leoFlang PRIVATE -O0)
  target_compile_definitions(leoFlang PRIVATE FLANG_LITTLE_ENDIAN=1
    LEO_FLANG_MODULES="${LLVM_INCLUDE_DIR}/flang")
  target_link_directories(leoFlang PRIVATE ${LLVM_LIBRARY_DIR})
  target_link_libraries(leoFlang PRIVATE FortranSemantics FortranEvaluate
    FortranParser FortranDecimal FortranSupport quadmath leoLLVM)
  target_link_options(leoFlang PRIVATE
    -Wl,--exclude-libs,ALL -Wl,--gc-sections -Wl,-z,defs)
  install(TARGETS leoFlang LIBRARY DESTINATION lib)
endif()
