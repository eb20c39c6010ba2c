# The games and their scripts need only the core, and something that reads ramps.tmx.
add_library(example-games STATIC ramps.c cave.c platformer.c horde.c artillery.c stealth.c
  platformer/crates.c platformer/draw.c platformer/hero.c platformer/level.c
  platformer/platforms.c platformer/sword.c
  host/host.c host/paint.c host/replay.c host/scripts.c)
target_include_directories(example-games PUBLIC .)
target_link_libraries(example-games PUBLIC abut::abut)
target_compile_definitions(example-games PRIVATE EXAMPLES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  # A replay has the same bits everywhere only if the game's own arithmetic is never fused.
  target_compile_options(example-games PRIVATE -ffp-contract=off -fno-tree-slp-vectorize)
endif()

if(NOT ABUT_LOAD)
  return()
endif()
target_link_libraries(example-games PRIVATE abut::load)

add_executable(abut-replay host/headless.c)
target_link_libraries(abut-replay PRIVATE example-games)

if(ABUT_EXAMPLES)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
  add_executable(abut-play host/window.c)
  target_link_libraries(abut-play PRIVATE example-games PkgConfig::sdl2)
endif()

foreach(name IN ITEMS ramps cave platformer horde artillery stealth)
  add_test(NAME example-${name} COMMAND abut-replay ${name})
  if(ABUT_EXAMPLES)
    add_test(NAME example-${name}-window COMMAND abut-play ${name} --picture 600 ${name}.bmp)
    set_tests_properties(example-${name}-window PROPERTIES
      ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software")
  endif()
endforeach()
