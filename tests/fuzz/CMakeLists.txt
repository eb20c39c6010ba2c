if(NOT TARGET abut-load)
  return()
endif()
abut_add_tests(abut-load)

# `./dev fuzz` sets ABUT_FUZZ, along with the flags that instrument the libraries.
if(ABUT_FUZZ)
  foreach(target IN ITEMS readers baked)
    add_executable(fuzz-${target} driver/entry.c)
    target_compile_definitions(fuzz-${target} PRIVATE FUZZ_TARGET=fuzz_${target})
    target_link_options(fuzz-${target} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz-${target} PRIVATE test-fuzz-helpers)
  endforeach()
endif()
