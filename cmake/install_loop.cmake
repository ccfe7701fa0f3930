# Installs gyre::loop as source, so that it is built by the compiler and with the flags of the project that uses it.

include(CMakePackageConfigHelpers)
write_basic_package_version_file(gyre-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

install(DIRECTORY src/loop DESTINATION include/gyre COMPONENT loop FILES_MATCHING PATTERN *.h)
install(DIRECTORY src/loop DESTINATION share/gyre COMPONENT loop FILES_MATCHING PATTERN *.cc)
install(FILES cmake/gyre-config.cmake ${PROJECT_BINARY_DIR}/gyre-config-version.cmake
  DESTINATION share/cmake/gyre COMPONENT loop)
