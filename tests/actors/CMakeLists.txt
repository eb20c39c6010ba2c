abut_add_tests(test-motion-helpers)
