sheer_library(source source)

sheer_library(syntax syntax)
target_link_libraries(sheer_syntax PUBLIC sheer_source PRIVATE sheer_grammar)
target_precompile_headers(sheer_syntax PRIVATE syntax/antlr.h)
