abut_add_tests(test-tiles-helpers)
