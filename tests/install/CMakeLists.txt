# A game that takes in Abut in one of three ways. The install check copies it out of the checkout,
# beside the README's first program.
if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  return()
endif()
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(WAY STREQUAL "package")
  find_package(abut 1.0 REQUIRED COMPONENTS load)
  add_executable(load load.c)
  target_link_libraries(load PRIVATE abut::load${FORM})
elseif(WAY STREQUAL "fetch")
  include(FetchContent)
  FetchContent_Declare(abut GIT_REPOSITORY ${SOURCE} GIT_TAG main)
  FetchContent_MakeAvailable(abut)
else()
  add_subdirectory(${SOURCE} abut)
endif()

add_executable(first first.c)
target_link_libraries(first PRIVATE abut::abut${FORM})
