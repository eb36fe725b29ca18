sheer_library(inspect . explain)
target_link_libraries(sheer_inspect PUBLIC sheer_check sheer_backend sheer_import)
target_precompile_headers(sheer_inspect PRIVATE subject.h)

# The page's scripts become one, in the order of their names.
file(GLOB scripts CONFIGURE_DEPENDS page/*.js)
add_custom_command(OUTPUT page.js COMMAND ${CMAKE_COMMAND} -E cat ${scripts} > page.js DEPENDS ${scripts})
sheer_embed(page_source pageFile ${CMAKE_CURRENT_SOURCE_DIR}/page/page.html
  ${CMAKE_CURRENT_SOURCE_DIR}/page/page.css ${CMAKE_CURRENT_BINARY_DIR}/page.js)
target_sources(sheer_inspect PRIVATE ${page_source})
