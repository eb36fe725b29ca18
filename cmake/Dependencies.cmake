# Finds what Sheer is built on. Everything but libc is linked statically: loading a shared LLVM
# takes longer than compiling and running a small program. Debian has an archive of each library;
# conda-forge lacks two, for which its shared ones serve.

list(APPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT CMAKE_CXX_COMPILER_VERSION MATCHES "^22\\.")
  message(FATAL_ERROR "Sheer builds with Clang 22: use `cmake --preset default`")
endif()

# Clang and clang-tidy are told which C++ library to use, or each might find another.
find_program(GCC NAMES g++-16 g++ REQUIRED)
execute_process(COMMAND ${GCC} -dumpversion OUTPUT_VARIABLE gcc_version OUTPUT_STRIP_TRAILING_WHITESPACE)
if(gcc_version VERSION_LESS 16)
  message(FATAL_ERROR "Sheer needs the C++ library of GCC 16, and ${GCC} is GCC ${gcc_version}")
endif()
execute_process(COMMAND ${GCC} -print-libgcc-file-name OUTPUT_VARIABLE libgcc)
cmake_path(GET libgcc PARENT_PATH gcc_folder)
add_compile_options(--gcc-install-dir=${gcc_folder})
add_link_options(--gcc-install-dir=${gcc_folder})

# LLVM's own CMake targets name shared zlib, zstd and Z3, so llvm-config lists the archives instead.
execute_process(
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-config --link-static --libfiles
          x86 aarch64 riscv webassembly orcjit orcdebugging passes lto option dtlto supportlsp
  OUTPUT_VARIABLE llvm_archives OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(llvm_archives)
find_library(LLD_ELF liblldELF.a HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
find_library(LLD_COMMON liblldCommon.a HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
find_library(ZLIB_ARCHIVE libz.a REQUIRED)
find_library(ZSTD_ARCHIVE NAMES libzstd.a zstd REQUIRED)

add_library(llvm INTERFACE)
target_include_directories(llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(llvm INTERFACE
  ${LLD_ELF} ${LLD_COMMON} ${llvm_archives} ${ZLIB_ARCHIVE} ${ZSTD_ARCHIVE})

# lld's link-time optimiser, which we never use, refers to Polly and to every target. Their static
# constructors would slow each start, so those references are pointed at a function that does nothing.
set(unused_targets ${LLVM_TARGETS_TO_BUILD})
list(REMOVE_ITEM unused_targets X86 AArch64 RISCV WebAssembly)
set(unused_symbols _Z18getPollyPluginInfov)
foreach(target IN LISTS unused_targets)
  foreach(part TargetInfo Target TargetMC AsmPrinter AsmParser)
    list(APPEND unused_symbols LLVMInitialize${target}${part})
  endforeach()
endforeach()
list(TRANSFORM unused_symbols REPLACE ".+" "LINKER:--defsym=\\0=sheer_do_nothing" OUTPUT_VARIABLE SKIP_UNUSED_LLVM)

find_program(ANTLR_TOOL antlr4 REQUIRED)
find_path(ANTLR_INCLUDE antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(ANTLR_ARCHIVE libantlr4-runtime.a REQUIRED)

find_package(CLI11 REQUIRED)

# The REPL's line editor, and what that needs.
find_library(LIBEDIT NAMES libedit.a edit REQUIRED)
set(LIBEDIT_ARCHIVES ${LIBEDIT})
if(LIBEDIT MATCHES "\\.a$")
  foreach(name tinfo bsd md)
    find_library(LIB${name}_ARCHIVE lib${name}.a REQUIRED)
    list(APPEND LIBEDIT_ARCHIVES ${LIB${name}_ARCHIVE})
  endforeach()
endif()

# Header-only libraries of the runtime.
find_path(FMT_INCLUDE fmt/format.h REQUIRED)
find_path(FAST_FLOAT_INCLUDE fast_float/fast_float.h REQUIRED)
find_path(XXHASH_INCLUDE xxhash.h REQUIRED)
