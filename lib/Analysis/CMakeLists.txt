leo_library(leoAnalysis
  Items.cpp Merge.cpp Plan.cpp Residents.cpp Simplify.cpp Unnamed.cpp
  DEPENDS leoSyntax)
