if(NOT TARGET abut::load)
  message(FATAL_ERROR "The abut command needs the map loader: turn ABUT_LOAD on or ABUT_CLI off")
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(cli REQUIRED IMPORTED_TARGET cairo cairo-png cairo-svg pangocairo jansson)

# All but main(), so that tests can reach the parts.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(abut-cli-parts STATIC ${sources})
target_include_directories(abut-cli-parts PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(abut-cli-parts PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(abut-cli-parts PUBLIC abut::abut abut::load PkgConfig::cli)

# A run's hash is the same on every machine only if no product is fused into a sum.
target_compile_options(abut-cli-parts PRIVATE
  $<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>
  $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

add_executable(abut-cli main.c)
set_target_properties(abut-cli PROPERTIES OUTPUT_NAME abut)
target_link_libraries(abut-cli PRIVATE abut-cli-parts)
