sheer_library(source source)

sheer_library(syntax syntax)
target_link_libraries(sheer_syntax PUBLIC sheer_source PRIVATE sheer_grammar)
target_precompile_headers(sheer_syntax PRIVATE syntax/antlr.h)

sheer_library(check check ownership session)
target_link_libraries(sheer_check PUBLIC sheer_syntax)
target_precompile_headers(sheer_check PRIVATE check/body_checker.h)
