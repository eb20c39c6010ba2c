abut_add_tests()

find_package(Threads)
if(UNIX AND NOT EMSCRIPTEN AND CMAKE_USE_PTHREADS_INIT)
  target_compile_definitions(test-limits-helpers PRIVATE WITH_OWN_STACKS _POSIX_C_SOURCE=200809L)
  target_link_libraries(test-limits-helpers PUBLIC Threads::Threads)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Binding a symbol at its first call takes as much stack as the processor has registers.
  target_link_options(test-limits-helpers INTERFACE LINKER:-z,now)
endif()
