abut_add_tests()
