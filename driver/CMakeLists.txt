file(GLOB sources CONFIGURE_DEPENDS *.cpp repl/*.cpp)
add_executable(sheer ${sources})
target_link_libraries(sheer PRIVATE sheer_lower sheer_backend sheer_inspect sheer_editor sheer_lift
  CLI11::CLI11 ${LIBEDIT_ARCHIVES})
target_precompile_headers(sheer PRIVATE backend.h)
target_compile_definitions(sheer PRIVATE SHEER_VERSION="${PROJECT_VERSION}")
# gdb looks for these two, to learn of code in the JIT. So they have to outlast `strip`.
target_link_options(sheer PRIVATE "LINKER:--export-dynamic-symbol=__jit_debug_*")
# A lifted program may need its data where it was, at the usual address of an executable.
target_link_options(sheer PRIVATE LINKER:--image-base=0x60000000)
set_target_properties(sheer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
