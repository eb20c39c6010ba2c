add_executable(abut-bench
  answer_lengths.c answers.c cave_scene.c contender_list.c crowd_rays.c main.c measure.c output.c
  result_table.c scene.c tabulate.c workloads.c
  abut_alone/figures.c abut_alone/filters.c abut_alone/large_shapes.c abut_alone/maps.c
  abut_alone/moves.c abut_alone/sight.c abut_alone/snapshots.c abut_alone/sprites.c
  abut_alone/terrain.c abut_alone/world_memory.c
  contenders/abut.c contenders/cave_faces.c contenders/map_jobs.c contenders/pair_cache.c
  contenders/plain.c
  experiments/cell_size.c experiments/compare_worlds.c experiments/doorway.c
  experiments/experiments.c experiments/hordes.c experiments/memory.c experiments/parallel.c
  experiments/scaling.c
  games/answer_checks.c games/game_scene.c games/game_tables.c games/games.c games/horde_quality.c
  games/level.c games/play_calls.c games/play_horde.c games/players.c games/recorded_moves.c
  games/reference_geometry.c
  games/abut/horde.c games/abut/move.c games/abut/queries.c games/abut/world.c
  games/plain/grid.c games/plain/horde.c games/plain/move.c games/plain/queries.c)
target_include_directories(abut-bench PRIVATE . ${PROJECT_SOURCE_DIR})
target_compile_definitions(abut-bench PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(abut-bench PRIVATE abut)

if(TARGET abut::load)
  find_package(ZLIB REQUIRED)
  add_executable(abut-bench-probe load/load_one_level.c)
  target_compile_definitions(abut-bench-probe PRIVATE _POSIX_C_SOURCE=200809L)
  target_link_libraries(abut-bench-probe PRIVATE abut::load)
  target_sources(abut-bench PRIVATE load/level_files.c load/time_and_memory.c)
  target_compile_definitions(abut-bench PRIVATE LOAD_PROBE="$<TARGET_FILE:abut-bench-probe>")
  target_link_libraries(abut-bench PRIVATE abut::load ZLIB::ZLIB)
  add_dependencies(abut-bench abut-bench-probe)
endif()

# A peer is compiled on its own, so that it sees no other peer's headers. If `library` was not
# found, the benchmark reports the peer as absent.
function(add_peer source library)
  get_filename_component(name ${source} NAME_WE)
  if(NOT TARGET ${library})
    message(STATUS "Benchmark peer ${name}: absent")
    target_compile_definitions(abut-bench PRIVATE PEER_${name}=NULL)
    return()
  endif()
  add_library(bench-${name} OBJECT contenders/${source})
  target_include_directories(bench-${name} PRIVATE . ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(bench-${name} PRIVATE ${library})
  target_link_libraries(abut-bench PRIVATE bench-${name})
  target_compile_definitions(abut-bench PRIVATE "PEER_${name}=(&${name}_contender)")
endfunction()

# Both versions of Box2D have a CMake package called box2d, with one target name, so 2.4 is found
# through pkg-config. They link together because 2.4's functions have C++ names and 3's have C names.
find_package(box2d 3.1 CONFIG QUIET)
add_peer(box2d_3.c box2d::box2d)
if(TARGET bench-box2d_3)
  target_sources(bench-box2d_3 PRIVATE
    games/box2d/horde.c games/box2d/move.c games/box2d/queries.c games/box2d/static_world.c)
  target_compile_definitions(abut-bench PRIVATE GAMES_HAVE_BOX2D)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(box2d_2 QUIET IMPORTED_TARGET box2d>=2.4 box2d<3)
if(box2d_2_FOUND)
  enable_language(CXX)
  set(CMAKE_CXX_STANDARD 17)
endif()
add_peer(box2d_2.cpp PkgConfig::box2d_2)

find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk_private.h)
find_library(CHIPMUNK_LIBRARY NAMES libchipmunk.a chipmunk) # Static calls are a little faster.
if(CHIPMUNK_INCLUDE_DIR AND CHIPMUNK_LIBRARY)
  add_library(chipmunk UNKNOWN IMPORTED)
  set_target_properties(chipmunk PROPERTIES
    IMPORTED_LOCATION ${CHIPMUNK_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${CHIPMUNK_INCLUDE_DIR})
endif()
add_peer(chipmunk.c chipmunk)
