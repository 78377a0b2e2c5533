leo_library(leoReport Diagnostic.cpp)
