file(GLOB sources CONFIGURE_DEPENDS *.cpp repl/*.cpp)
add_executable(sheer ${sources})
target_link_libraries(sheer PRIVATE sheer_lower sheer_backend sheer_inspect sheer_editor sheer_lift
  CLI11::CLI11 ${LIBEDIT_ARCHIVES})
target_precompile_headers(sheer PRIVATE backend.h)
target_compile_definitions(sheer PRIVATE SHEER_VERSION="${PROJECT_VERSION}")
# gdb looks for these two, to learn of code in the JIT. So they have to outlast `strip`.
target_link_options(sheer PRIVATE "LINKER:--export-dynamic-symbol=__jit_debug_*")
set_target_properties(sheer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
