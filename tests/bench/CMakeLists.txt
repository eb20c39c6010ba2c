add_library(bench-judges STATIC
  ${PROJECT_SOURCE_DIR}/bench/answers.c ${PROJECT_SOURCE_DIR}/bench/referee.c)
target_link_libraries(bench-judges PUBLIC abut)
abut_add_tests(bench-judges)
