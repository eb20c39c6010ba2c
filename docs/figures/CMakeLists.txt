file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(abut-figures ${sources})
target_link_libraries(abut-figures PRIVATE abut-cli-parts)
# A build with the tests keeps it compiling. Any other builds it only when asked.
if(NOT ABUT_TESTS)
  set_target_properties(abut-figures PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
