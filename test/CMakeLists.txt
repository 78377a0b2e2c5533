find_package(GTest REQUIRED)
find_program(LEO_LIT lit-22 REQUIRED)

file(GLOB UnitSources CONFIGURE_DEPENDS Unit/*.cpp)
add_executable(leo-unit-tests ${UnitSources})
target_link_libraries(leo-unit-tests PRIVATE GTest::gtest_main GTest::gmock
  leoGemm
  leoDriver
  leoVerify
  leoSource
  leoDialect
)
set_target_properties(leo-unit-tests PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME unit COMMAND leo-unit-tests --gtest_brief=1)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${LEO_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(lit PROPERTIES TIMEOUT 3600)

if(LEO_FUZZ)
  add_subdirectory(Fuzz)
endif()
