abut_add_tests(test-tiles-helpers)

# The core's own headers come first, since the world's tests have a crowd.h too.
target_include_directories(test-mover-shortcut BEFORE PRIVATE ${PROJECT_SOURCE_DIR}/src)
