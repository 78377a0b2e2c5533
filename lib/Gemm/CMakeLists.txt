leo_library(leoGemm Dispatch.cpp Routines.cpp DEPENDS leoReport leoSource)
