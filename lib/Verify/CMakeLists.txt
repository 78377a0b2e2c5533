leo_library(leoVerify Compare.cpp Trial.cpp DEPENDS leoDriver)
