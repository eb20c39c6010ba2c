cmake_minimum_required(VERSION 3.21)
project(abut VERSION 1.0.0 DESCRIPTION "2D collision detection and response for games" LANGUAGES C)

option(ABUT_LOAD "Build the map loader" ${PROJECT_IS_TOP_LEVEL})
option(ABUT_CLI "Build the abut command" ${PROJECT_IS_TOP_LEVEL})
option(ABUT_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(ABUT_EXAMPLES "Build the example games, with SDL2" OFF)
option(ABUT_TESTS "Build the tests" OFF)
option(ABUT_BENCH "Build the benchmark" OFF)
option(ABUT_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
    $<$<BOOL:${ABUT_WERROR}>:-Werror>)
  if(MINGW)
    # Its isfinite() and isnan() raise this for every double.
    add_compile_options(-Wno-float-conversion)
  endif()
endif()

include(cmake/libraries.cmake)
add_subdirectory(src)
foreach(part IN ITEMS LOAD:src/load CLI:cli BENCH:bench TESTS:tests)
  string(REPLACE ":" ";" part ${part})
  list(GET part 0 switch)
  list(GET part 1 folder)
  if(ABUT_${switch})
    enable_testing()
    add_subdirectory(${folder})
  endif()
endforeach()

if(ABUT_CLI)
  add_subdirectory(docs/figures)
endif()

if(ABUT_EXAMPLES AND NOT ABUT_LOAD)
  message(FATAL_ERROR "ABUT_EXAMPLES needs ABUT_LOAD")
endif()
# The tests replay the examples, which takes no SDL2.
if(ABUT_EXAMPLES OR (ABUT_TESTS AND ABUT_LOAD))
  add_subdirectory(examples)
endif()

if(ABUT_INSTALL)
  include(cmake/install.cmake)
endif()
