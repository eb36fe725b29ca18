# The settings that every part of Sheer shares.

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
add_compile_options(-ffunction-sections -fdata-sections)
# Without PIE there are no relocations to apply at start-up.
add_link_options(-fuse-ld=lld -no-pie -static-libstdc++ -static-libgcc
  LINKER:--gc-sections LINKER:--as-needed)

add_library(sheer_settings INTERFACE)
target_include_directories(sheer_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(sheer_settings INTERFACE
  -Wall -Wextra -Werror -Wno-missing-field-initializers)

if(SHEER_SANITIZE)
  # LLVM has no run-time type information in some builds, which the check of `vptr` needs.
  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr -fno-sanitize-recover=all)
  # GCC's headers ask for some loops to be unrolled, and the checks stand in the way.
  add_compile_options(-O1 -gline-tables-only -Wno-pass-failed ${sanitizers})
  add_link_options(${sanitizers})
  add_library(sheer_sanitizer_options OBJECT tests/sanitizer/options.cpp)
  link_libraries($<TARGET_OBJECTS:sheer_sanitizer_options>)
endif()

# Makes the library `sheer_<name>` from the C++ files in the given folders.
function(sheer_library name)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(sheer_${name} STATIC ${sources})
  target_link_libraries(sheer_${name} PUBLIC sheer_settings llvm)
endfunction()

# Generates the C++ function `sheer::embedded::<function>(name)`, which gives the contents of one of the
# files that follow. Their names are relative to this folder, or to its build folder.
function(sheer_embed source_variable function)
  foreach(path IN LISTS ARGN)
    string(REPLACE "${CMAKE_CURRENT_BINARY_DIR}/" "" name "${path}")
    string(REPLACE "${CMAKE_CURRENT_SOURCE_DIR}/" "" name "${name}")
    string(APPEND cases "  if (name == \"${name}\") {
    alignas(16) static const unsigned char bytes[] = {
#embed \"${path}\"
    };
    return {reinterpret_cast<const char*>(bytes), sizeof bytes};
  }\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES
    OBJECT_DEPENDS "${ARGN}" COMPILE_OPTIONS -Wno-c23-extensions)
  set(${source_variable} ${source} PARENT_SCOPE)
endfunction()
