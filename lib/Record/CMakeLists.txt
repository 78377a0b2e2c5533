leo_library(leoRecord
  Declarations.cpp Effects.cpp Hooks.cpp Masking.cpp Objects.cpp Pragmas.cpp
  Record.cpp Registrations.cpp Sites.cpp Statements.cpp Targets.cpp Uses.cpp
  Division.cpp HostCode.cpp
  DEPENDS leoGemm leoSyntax)
# Clang's driver finds the C++ library's headers from its own path.
set_source_files_properties(Record.cpp PROPERTIES COMPILE_DEFINITIONS
  LEO_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang")
