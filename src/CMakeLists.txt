file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  base/*.c broad/*.c shape/*.c narrow/*.c tiles/*.c motion/*.c world/*.c actors/*.c
  sight/*.c draw/*.c level/*.c)

abut_add_library(abut abut ${sources})
target_include_directories(abut PRIVATE .)
target_compile_definitions(abut PRIVATE ABUT_VERSION="${PROJECT_VERSION}")

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # Lets sqrt be one instruction. No result changes.
  target_compile_options(abut PRIVATE -fno-math-errno)
endif()
if(CMAKE_C_COMPILER_ID MATCHES "Clang" AND NOT MSVC)
  # See base/strict.h.
  target_compile_options(abut PRIVATE -ffp-contract=off)
  target_compile_definitions(abut PRIVATE ABUT_CONTRACTION_IS_OFF)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^wasm")
    # Clang 14 moves the loads of the vectors that it makes past calls that overwrite their source.
    target_compile_options(abut PRIVATE -fno-slp-vectorize)
  endif()
endif()
if(UNIX)
  abut_link(abut PUBLIC m)
endif()

# For the ready-made job system. Where there are no threads it reports that.
if(UNIX AND NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  abut_link(abut PRIVATE Threads::Threads)
endif()

if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # Moves and queries pair their own doubles. gcc's pairs read back what was stored in halves, which
  # stalls.
  file(GLOB_RECURSE paired_sources motion/*.c actors/*.c)
  list(APPEND paired_sources
    narrow/cast.c narrow/general/cast.c narrow/convex/time_of_impact.c
    narrow/union/cast.c narrow/union/piece_search.c narrow/union/sweep.c world/step/tile_sensors.c)
  file(GLOB queries world/query/*.c)
  list(APPEND paired_sources ${queries})
  set_source_files_properties(${paired_sources} PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()
