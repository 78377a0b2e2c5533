leo_library(leoSource
  Conditionals.cpp Edit.cpp Outline.cpp RawTokens.cpp Search.cpp SourceFile.cpp
  DEPENDS leoReport)
