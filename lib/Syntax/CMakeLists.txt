leo_library(leoSyntax Macros.cpp Parser.cpp PragmaOperators.cpp DEPENDS leoSource)
