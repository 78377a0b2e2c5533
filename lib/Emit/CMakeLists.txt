leo_library(leoEmit
  Directives.cpp Layout.cpp Lifted.cpp Lowering.cpp Marks.cpp Operands.cpp Rewrite.cpp
  Steps.cpp Strip.cpp UnusedMacros.cpp Variants.cpp
  Gpu/Allocators.cpp Gpu/Copies.cpp Gpu/Program.cpp Gpu/Readiness.cpp Gpu/Teams.cpp
  DEPENDS leoAnalysis leoRecord)
