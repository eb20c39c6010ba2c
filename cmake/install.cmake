# What `cmake --install` and CPack give. No installed file names its prefix, so it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

add_custom_target(abut-installed) # Builds all that is installed.

# Lets an installed target in `folder` find the shared libraries.
function(abut_find_libraries_from target folder)
  file(RELATIVE_PATH path ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
  set(origin $ORIGIN)
  if(APPLE)
    set(origin @loader_path)
  endif()
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${origin}/${path})
endfunction()

foreach(target IN ITEMS abut abut-shared abut-load abut-load-shared)
  if(TARGET ${target})
    install(TARGETS ${target} EXPORT abut INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    add_dependencies(abut-installed ${target})
    if(target MATCHES load)
      abut_find_libraries_from(${target} ${CMAKE_INSTALL_FULL_LIBDIR})
    endif()
  endif()
endforeach()

file(GLOB headers CONFIGURE_DEPENDS include/abut/*.h)
if(NOT ABUT_LOAD)
  list(FILTER headers EXCLUDE REGEX "/load\\.h$")
endif()
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/abut)
install(FILES LICENSE TYPE DOC)

if(ABUT_CLI)
  install(TARGETS abut-cli)
  add_dependencies(abut-installed abut-cli)
  if(BUILD_SHARED_LIBS)
    abut_find_libraries_from(abut-cli ${CMAKE_INSTALL_FULL_BINDIR})
  endif()
  if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT abut.1
      COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:abut-cli> -DPAGE=abut.1
        -P ${CMAKE_CURRENT_LIST_DIR}/man-page.cmake
      DEPENDS abut-cli ${CMAKE_CURRENT_LIST_DIR}/man-page.cmake VERBATIM)
    add_custom_target(abut-man ALL DEPENDS abut.1)
    add_dependencies(abut-installed abut-man)
    install(FILES ${PROJECT_BINARY_DIR}/abut.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endif()

# pkg-config.
file(RELATIVE_PATH pc_includes ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN ABUT_LOAD_MODULES " " pc_load_modules)
if(UNIX)
  set(pc_math -lm)
  set(pc_threads -pthread)
endif()
foreach(target IN ITEMS abut abut-load)
  if(TARGET ${target})
    configure_file(cmake/${target}.pc.in ${target}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  endif()
endforeach()

# find_package(abut).
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/abut)
install(EXPORT abut NAMESPACE abut:: FILE abut-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(abut-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/abut-config.cmake ${PROJECT_BINARY_DIR}/abut-config-version.cmake
  DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
  set(CPACK_PACKAGE_FILE_NAME
    abut-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_CONTACT "The Abut authors")
  set(CPACK_PACKAGE_DESCRIPTION "Shapes, tile maps, a broad phase and swept moves, as a C library.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_SOURCE_GENERATOR "")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  if(ABUT_LOAD) # For abut-load.pc and the static loader.
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "libexpat1-dev, libjansson-dev, zlib1g-dev, libzstd-dev, libpcre2-dev")
  endif()
  include(CPack)
endif()
