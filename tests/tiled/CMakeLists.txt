# This test starts Tiled many times, which is slow. So ctest does not run it, and
# scripts/checks/slow/tiled.sh does. That check fails if the program was not built.
pkg_check_modules(drawing_needs IMPORTED_TARGET cairo)
if(TARGET abut-load AND drawing_needs_FOUND AND UNIX)
  add_executable(test-tiled-drawing test_drawing.c samples.c)
  set_target_properties(test-tiled-drawing PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_compile_definitions(test-tiled-drawing PRIVATE _POSIX_C_SOURCE=200809L)
  target_link_libraries(test-tiled-drawing PRIVATE test-support abut-load PkgConfig::drawing_needs)
endif()
