pkg_check_modules(geos REQUIRED IMPORTED_TARGET geos)
abut_add_tests(PkgConfig::geos)
