# The settings that every part of Sheer shares.

set(CMAKE_CXX_FLAGS_RELEASE "-O2")
add_compile_options(-ffunction-sections -fdata-sections)
# Without PIE there are no relocations to apply at start-up.
add_link_options(-fuse-ld=lld -no-pie -static-libstdc++ -static-libgcc
  LINKER:--gc-sections LINKER:--as-needed)

add_library(sheer_settings INTERFACE)
target_include_directories(sheer_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(sheer_settings INTERFACE
  -Wall -Wextra -Werror -Wno-missing-field-initializers)

# Makes the library `sheer_<name>` from the C++ files in the given folders.
function(sheer_library name)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(sheer_${name} STATIC ${sources})
  target_link_libraries(sheer_${name} PUBLIC sheer_settings llvm)
endfunction()
