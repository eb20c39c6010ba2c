add_library(bench-answers STATIC ${PROJECT_SOURCE_DIR}/bench/answers.c)
abut_add_tests(bench-answers)
