# This folder is also a project of its own, which takes in the core as a game would. So it builds
# for machines for which the other tests' libraries are not at hand.
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21)
  project(same-bits LANGUAGES C)
  if(SINGLE_FILE) # The path of a generated abut.c.
    add_library(abut STATIC ${SINGLE_FILE})
    add_library(abut::abut ALIAS abut)
    target_include_directories(abut INTERFACE ../../include)
    target_link_libraries(abut PUBLIC m)
  else()
    add_subdirectory(../.. abut)
  endif()
  add_subdirectory(../../examples examples EXCLUDE_FROM_ALL)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(same-bits ${sources})
target_include_directories(same-bits PRIVATE ../..)
target_link_libraries(same-bits PRIVATE abut)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^wasm")
  # When Clang 14 packs two random numbers into one vector, it can load the second in place of both.
  target_compile_options(same-bits PRIVATE -fno-slp-vectorize)
endif()
add_test(NAME same-bits COMMAND same-bits)

# The examples' replays are part of the scene, and Ramps loads a level. A build with the loader bakes
# that into baked_stage.c, and a build without it is given that file as BAKED_STAGE.
if(ABUT_LOAD)
  set(level ${CMAKE_CURRENT_SOURCE_DIR}/../../examples/ramps.tmx)
  add_executable(bake-stage stage/bake.c digest.c)
  target_include_directories(bake-stage PRIVATE ../..)
  target_link_libraries(bake-stage PRIVATE abut abut::load)
  add_custom_command(OUTPUT baked_stage.c COMMAND bake-stage ${level} baked_stage.c
    DEPENDS bake-stage ${level})
  add_custom_target(baked-stage ALL DEPENDS baked_stage.c)
elseif(BAKED_STAGE)
  target_sources(same-bits PRIVATE stage/baked_level.c ${BAKED_STAGE})
endif()
if(ABUT_LOAD OR BAKED_STAGE)
  target_link_libraries(same-bits PRIVATE example-games)
  target_compile_definitions(same-bits PRIVATE WITH_EXAMPLES)
endif()
