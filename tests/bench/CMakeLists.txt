add_library(bench-judges STATIC
  ${PROJECT_SOURCE_DIR}/bench/answers.c ${PROJECT_SOURCE_DIR}/bench/answer_lengths.c
  ${PROJECT_SOURCE_DIR}/bench/games/answer_checks.c
  ${PROJECT_SOURCE_DIR}/bench/games/reference_geometry.c
  ${PROJECT_SOURCE_DIR}/bench/games/horde_quality.c)
target_include_directories(bench-judges PUBLIC ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(bench-judges PUBLIC abut)
abut_add_tests(bench-judges)
