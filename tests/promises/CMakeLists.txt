if(TARGET abut-load)
  abut_add_tests(abut-load)
endif()
