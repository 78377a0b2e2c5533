leo_library(leoEmit
  Directives.cpp Layout.cpp Lifted.cpp Lowering.cpp Marks.cpp Operands.cpp Rewrite.cpp
  Steps.cpp Strip.cpp UnusedMacros.cpp Variants.cpp
  DEPENDS leoAnalysis leoRecord)
