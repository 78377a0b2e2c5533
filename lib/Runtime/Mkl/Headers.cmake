# Writes the headers that depend on this machine into ${Generated}: where the
# real MKL is, and the prototypes of the installed LAPACK as MKL spells them.

function(leo_write_header name text)
  file(CONFIGURE OUTPUT ${Generated}/${name}
       CONTENT "/* Generated when leo2omp was configured. */\n@text@" @ONLY)
  file(CREATE_LINK ${Generated}/${name}
       ${HeaderFolder}/${name} SYMBOLIC)
endfunction()

# Reads a header's prototypes, one to a line. Parameters lose their names, which
# a program's macros could collide with.
function(leo_read_prototypes header pattern result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} Text)
  string(REGEX REPLACE "#ifdef LAPACK_FORTRAN_STRLEN_END[^#]*#endif" "" Text "${Text}")
  string(REGEX REPLACE "[ \t\n]+" " " Text "${Text}")
  string(REGEX MATCHALL "${pattern} ?\\([^()]*\\)" Found "${Text}")
  list(JOIN Found "\n" Text)
  string(REGEX REPLACE " *\\* *[A-Za-z0-9_]* *([,)])" "*\\1" Text "${Text}")
  string(REGEX REPLACE " [A-Za-z0-9_]+ *([,)])" "\\1" Text "${Text}")
  string(REPLACE "lapack_float_return" "float" Text "${Text}")
  string(REGEX REPLACE "\\( ?\\)" "(void)" Text "${Text}")
  set(${result} "${Text}" PARENT_SCOPE)
endfunction()

set(Config "")
if(LEO_MKL_ROOT)
  foreach(Part types dfti vsl)
    string(TOUPPER ${Part} Upper)
    string(APPEND Config
           "#define LEO_REAL_MKL_${Upper} \"${LEO_MKL_INCLUDE}/mkl_${Part}.h\"\n")
  endforeach()
endif()
leo_write_header(mkl_config.h "${Config}")

leo_read_prototypes(${LEO_LAPACKE_INCLUDE}/lapacke.h
                    "(lapack_int|float|double|void) LAPACKE_[a-z0-9_]+" Text)
string(REPLACE ")" ");" Text "${Text}\n")
leo_write_header(mkl_lapacke_routines.h "${Text}")

leo_read_prototypes(${LEO_LAPACKE_INCLUDE}/lapack.h
  "(lapack_int|lapack_float_return|double|void) LAPACK_[a-z0-9_]+" Text)
string(REPLACE "_base" "" Text "${Text}")
string(REGEX REPLACE "lapack_(int|logical)" "MKL_INT" Text "${Text}")
string(REPLACE "lapack_complex_float" "MKL_Complex8" Text "${Text}")
string(REPLACE "lapack_complex_double" "MKL_Complex16" Text "${Text}")
string(REGEX REPLACE "LAPACK_(.)_SELECT(.)" "MKL_\\1_SELECT_FUNCTION_\\2" Text "${Text}")
string(REPLACE "\n" ";" Prototypes "${Text}")
set(Text "")
foreach(Prototype IN LISTS Prototypes)
  string(REGEX MATCH "^([^ ]+) LAPACK_([a-z0-9_]+) ?(.*)" Matched "${Prototype}")
  string(TOUPPER ${CMAKE_MATCH_2} Upper)
  string(APPEND Text
    "LEO_LAPACK(${CMAKE_MATCH_1}, ${CMAKE_MATCH_2}, ${Upper}, ${CMAKE_MATCH_3})\n")
endforeach()
leo_write_header(mkl_lapack_routines.h "${Text}")
