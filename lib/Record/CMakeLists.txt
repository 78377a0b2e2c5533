leo_library(leoRecord
  Declarations.cpp Effects.cpp Hooks.cpp MacroReach.cpp Masking.cpp Objects.cpp Pragmas.cpp
  Record.cpp Registrations.cpp Sites.cpp Statements.cpp Targets.cpp Uses.cpp
  Division.cpp HostCode.cpp
  Gpu/Allocations.cpp Gpu/Dissolving.cpp Gpu/Library.cpp Gpu/Limits.cpp
  Gpu/Loops.cpp Gpu/Prologue.cpp Gpu/Splitting.cpp Gpu/Survey.cpp
  DEPENDS leoGemm leoSyntax)
# Clang's driver finds the C++ library's headers from its own path.
set_source_files_properties(Record.cpp PROPERTIES COMPILE_DEFINITIONS
  LEO_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang")
