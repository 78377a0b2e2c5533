leo_library(leoSource Edit.cpp RawTokens.cpp DEPENDS leoReport)
