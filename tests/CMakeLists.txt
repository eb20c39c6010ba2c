find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${support})
target_include_directories(test-support PUBLIC . ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-support PUBLIC abut PkgConfig::cmocka)

# Each test_*.c in or under the calling folder is one program, named after its path:
# world/step/test_events.c is the test world-step-events. The other sources are their helpers.
function(abut_add_tests)
  get_filename_component(part ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
  file(GLOB_RECURSE helpers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
  list(FILTER helpers EXCLUDE REGEX "^driver/") # The fuzzers' own entry point.
  list(REMOVE_ITEM helpers ${programs})
  if(helpers)
    add_library(test-${part}-helpers STATIC ${helpers})
    target_link_libraries(test-${part}-helpers PUBLIC test-support ${ARGN})
    list(APPEND ARGN test-${part}-helpers)
  endif()
  foreach(program IN LISTS programs)
    string(REGEX REPLACE "test_([a-z0-9_]+)\\.c$" "\\1" name ${part}/${program})
    string(REPLACE "/" "-" name ${name})
    add_executable(test-${name} ${program})
    set_target_properties(test-${name} PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(test-${name} PRIVATE test-support ${ARGN})
    add_test(NAME ${name} COMMAND test-${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    # A program that lacks what it needs exits with 77, and is reported as skipped, not as passed.
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
  get_filename_component(folder ${part} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
