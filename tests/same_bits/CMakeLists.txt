# This folder is also a project of its own, which takes in the core as a game would. So it builds
# for machines for which the other tests' libraries are not at hand.
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21)
  project(same-bits LANGUAGES C)
  add_subdirectory(../.. abut)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(same-bits ${sources})
target_include_directories(same-bits PRIVATE ../..)
target_link_libraries(same-bits PRIVATE abut)
add_test(NAME same-bits COMMAND same-bits)
