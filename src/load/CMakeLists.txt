set(ABUT_LOAD_MODULES expat jansson zlib libzstd libpcre2-8)
set(ABUT_LOAD_MODULES ${ABUT_LOAD_MODULES} PARENT_SCOPE)
find_package(PkgConfig REQUIRED)
pkg_check_modules(load_needs REQUIRED IMPORTED_TARGET ${ABUT_LOAD_MODULES})
find_package(Iconv REQUIRED) # Part of the C library on Linux.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
abut_add_library(abut-load load ${sources})
target_include_directories(abut-load PRIVATE ..)
target_link_libraries(abut-load PUBLIC abut)
if(TARGET abut-load-shared)
  target_link_libraries(abut-load-shared PUBLIC abut-shared)
endif()

# The installed package lists these dependencies as bare -l flags, so only a program that links the
# static loader needs them to be present.
abut_link(abut-load PRIVATE $<BUILD_INTERFACE:PkgConfig::load_needs> $<BUILD_INTERFACE:Iconv::Iconv>)
if(NOT Iconv_IS_BUILT_IN)
  list(APPEND load_needs_LIBRARIES iconv)
endif()
foreach(library IN LISTS load_needs_LIBRARIES)
  abut_link(abut-load PRIVATE $<INSTALL_INTERFACE:-l${library}>)
endforeach()
