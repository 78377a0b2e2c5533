leo_library(leoSyntax Expressions.cpp Macros.cpp Parser.cpp PragmaOperators.cpp DEPENDS leoSource)
