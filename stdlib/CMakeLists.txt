# The runtime is compiled once, to bitcode. Everything else that holds it is made from that.
file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.cpp)
add_library(sheer_runtime_bitcode OBJECT ${runtime_sources})
target_link_libraries(sheer_runtime_bitcode PRIVATE sheer_settings)
target_include_directories(sheer_runtime_bitcode SYSTEM PRIVATE
  ${FMT_INCLUDE} ${FAST_FLOAT_INCLUDE} ${XXHASH_INCLUDE})
target_compile_options(sheer_runtime_bitcode PRIVATE
  -emit-llvm -O2 -g0 -DNDEBUG -fPIE -fno-exceptions -fno-rtti -fno-sanitize=all
  # It has to be that of the programs, whatever this Clang calls its own.
  "SHELL:-Xclang -triple -Xclang x86_64-pc-linux-gnu")

file(GLOB assembly runtime/*.s)
# Without locales, {fmt} needs no constructor.
target_compile_definitions(sheer_runtime_bitcode PRIVATE
  FMT_HEADER_ONLY FMT_USE_LOCALE=0 FMT_STATIC_THOUSANDS_SEPARATOR=0)

set(built ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(
  OUTPUT ${built}/runtime.bc ${built}/fast_paths.bc ${built}/runtime.o ${built}/start.o ${built}/atexit.o ${built}/streams.o
  COMMAND ${CMAKE_COMMAND} -E copy "$<FILTER:$<TARGET_OBJECTS:sheer_runtime_bitcode>,INCLUDE,fast_paths>" fast_paths.bc
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link $<TARGET_OBJECTS:sheer_runtime_bitcode> -o runtime.bc
  COMMAND ${CMAKE_CXX_COMPILER} -c -O2 -Wno-override-module -fPIE -ffunction-sections -fdata-sections runtime.bc
  COMMAND ${CMAKE_CXX_COMPILER} -c ${assembly}
  DEPENDS sheer_runtime_bitcode $<TARGET_OBJECTS:sheer_runtime_bitcode> ${assembly}
  COMMAND_EXPAND_LISTS
  COMMENT "Building the runtime")

file(GLOB_RECURSE modules CONFIGURE_DEPENDS *.shr)
sheer_embed(embedded_source file ${modules}
  ${built}/runtime.bc ${built}/fast_paths.bc ${built}/runtime.o ${built}/start.o ${built}/atexit.o ${built}/streams.o)

add_library(sheer_stdlib STATIC ${embedded_source} ${built}/runtime.o)
target_link_libraries(sheer_stdlib PUBLIC sheer_settings llvm)
# Code in the JIT finds the runtime, like libc, among the symbols of this process.
target_link_options(sheer_stdlib INTERFACE
  LINKER:--undefined=sheer_start "LINKER:--export-dynamic-symbol=sheer_*")
