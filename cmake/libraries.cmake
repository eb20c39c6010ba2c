# How the core and the loader are built. Each is static, or shared with BUILD_SHARED_LIBS. For
# installing, a static library gets a twin, TARGET-shared, that is linked from the same objects.
# Not on Windows, where a DLL's objects differ.

# abut_add_library(TARGET NAME SOURCE...): users know it as abut::NAME.
function(abut_add_library target name)
  add_library(${target} ${ARGN})
  add_library(abut::${name} ALIAS ${target})
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${BUILD_SHARED_LIBS}>:ABUT_BUILD_SHARED>)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  set(forms ${target})

  get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
  if(ABUT_INSTALL AND UNIX AND can_share AND NOT BUILD_SHARED_LIBS)
    add_library(${target}-shared SHARED $<TARGET_OBJECTS:${target}>)
    add_dependencies(${target}-shared ${target})
    set_target_properties(${target}-shared PROPERTIES
      OUTPUT_NAME ${target} EXPORT_NAME ${name} LINKER_LANGUAGE C)
    set_target_properties(${target} PROPERTIES
      EXPORT_NAME ${name}-static POSITION_INDEPENDENT_CODE ON)
    list(APPEND forms ${target}-shared)
  endif()

  get_target_property(independent ${target} POSITION_INDEPENDENT_CODE)
  if(independent AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND UNIX AND NOT APPLE)
    # Public functions are still inlined into each other, as they are in a program.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()

  foreach(form IN LISTS forms)
    target_include_directories(${form} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    set_target_properties(${form} PROPERTIES
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  endforeach()
endfunction()

# As target_link_libraries(), for a library and its twin.
function(abut_link target)
  target_link_libraries(${target} ${ARGN})
  if(TARGET ${target}-shared)
    target_link_libraries(${target}-shared ${ARGN})
  endif()
endfunction()
