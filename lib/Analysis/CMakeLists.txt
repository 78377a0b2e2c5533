leo_library(leoAnalysis
  Items.cpp Lift.cpp Merge.cpp Plan.cpp Residents.cpp Simplify.cpp Unnamed.cpp
  DEPENDS leoSyntax)
