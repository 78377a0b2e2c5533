leo_library(leoDialect
  ArrayNotation.cpp Cilk.cpp Code.cpp Declaration.cpp Dialect.cpp
  ElementWise.cpp Keywords.cpp
  Loop.cpp LoopPragmas.cpp Reductions.cpp Rewriter.cpp Sections.cpp
  SharedCalls.cpp
  SharedDeclarations.cpp
  DEPENDS leoSource leoReport)
