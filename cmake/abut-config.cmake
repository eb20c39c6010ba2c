# Gives abut::abut, and abut::load if the loader was built. Where both forms are installed these
# are shared, and abut::abut-static and abut::load-static are the others.
include(CMakeFindDependencyMacro)
if(UNIX AND NOT EMSCRIPTEN)
  find_dependency(Threads)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/abut-targets.cmake")

foreach(abut_component IN LISTS abut_FIND_COMPONENTS)
  if(TARGET abut::${abut_component})
    set(abut_${abut_component}_FOUND TRUE)
  elseif(abut_FIND_REQUIRED_${abut_component})
    set(abut_FOUND FALSE)
    set(abut_NOT_FOUND_MESSAGE "This installation has no abut::${abut_component}")
  endif()
endforeach()
