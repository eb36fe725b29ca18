# What `cmake --install` installs, and the .deb and the tarball that `cpack` makes of it.

include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})

install(TARGETS sheer)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples TYPE DOC)

# Installs, as `folder/name`, what `sheer generate <form>` prints.
function(sheer_install_generated form folder name)
  set(file ${PROJECT_BINARY_DIR}/generated/${name})
  add_custom_command(OUTPUT ${file} COMMAND sheer generate ${form} > ${file} DEPENDS sheer)
  add_custom_target(generate_${form} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${folder})
endfunction()

sheer_install_generated(man ${CMAKE_INSTALL_MANDIR}/man1 sheer.1)
sheer_install_generated(bash ${share}/bash-completion/completions sheer)
sheer_install_generated(zsh ${share}/zsh/vendor-completions _sheer)
sheer_install_generated(fish ${share}/fish/vendor_completions.d sheer.fish)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME sheer)
set(CPACK_PACKAGE_CONTACT "The Sheer project")
set(CPACK_PACKAGE_DESCRIPTION "It shows each stage from source to machine code, and needs no other compiler.")
set(CPACK_SYSTEM_NAME linux-x86_64)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.36), libgcc-s1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS graphviz)
include(CPack)
