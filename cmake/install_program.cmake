# Installs the program with all that it loads, in a tree that can be moved.

set(installed_search_path "$ORIGIN/../lib/gyre/lib")
# This makes room for the path in the program. INSTALL_RPATH would make it with empty entries, and those have the built
# program look for libraries in the working directory.
set_target_properties(gyre PROPERTIES BUILD_RPATH ${installed_search_path})

install(PROGRAMS $<TARGET_FILE:gyre> DESTINATION bin)
install(CODE "
  get_filename_component(prefix \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\" ABSOLUTE)
  file(RPATH_SET FILE \"\${prefix}/bin/gyre\" NEW_RPATH [[${installed_search_path}]])
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
    [[${NODE_PROGRAM}]] [[${PROJECT_SOURCE_DIR}/tools/install_libraries.js]] [[$<TARGET_FILE:gyre>]] \"\${prefix}\")")
install(FILES README.md CHANGELOG.md NOTICES.md DESTINATION share/doc/gyre)
install(DIRECTORY docs examples DESTINATION share/doc/gyre)
