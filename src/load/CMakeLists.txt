find_package(PkgConfig REQUIRED)
pkg_check_modules(load_needs REQUIRED IMPORTED_TARGET expat jansson zlib libzstd libpcre2-8)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(abut-load ${sources})
add_library(abut::load ALIAS abut-load)
target_include_directories(abut-load PRIVATE ..)
target_compile_definitions(abut-load PRIVATE $<$<BOOL:${BUILD_SHARED_LIBS}>:ABUT_BUILD_SHARED>)
target_link_libraries(abut-load PUBLIC abut PRIVATE PkgConfig::load_needs)
