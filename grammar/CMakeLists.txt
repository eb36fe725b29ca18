set(generated SheerLexer.cpp SheerLexer.h SheerParser.cpp SheerParser.h)
list(TRANSFORM generated PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
add_custom_command(
  OUTPUT ${generated}
  COMMAND ${ANTLR_TOOL} -Dlanguage=Cpp -Werror -no-listener -no-visitor -package grammar
          -o ${CMAKE_CURRENT_BINARY_DIR} Sheer.g4
  DEPENDS Sheer.g4
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating the lexer and the parser")

add_library(sheer_grammar STATIC ${generated})
target_include_directories(sheer_grammar SYSTEM PUBLIC ${ANTLR_INCLUDE} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sheer_grammar PUBLIC ${ANTLR_ARCHIVE})
# ANTLR 4.7 writes u8"" literals into std::string.
target_compile_options(sheer_grammar PRIVATE -fno-char8_t -w)
target_precompile_headers(sheer_grammar PRIVATE <antlr4-runtime.h>)
