// Access to the public maps: other people's levels, which are not in this repository. They are in
// the folder that ABUT_TEST_MAPS names, or by default in ../shared/maps.
#ifndef ABUT_TESTS_SUPPORT_PUBLIC_MAPS_H
#define ABUT_TESTS_SUPPORT_PUBLIC_MAPS_H

#include <stdbool.h>
#include <stdio.h>

const char *public_maps_folder(void);

// Returns whether the folder exists, and prints a "skipped" line if it does not. A program that
// needs the maps must then return EXIT_SKIPPED from main(), so that it does not count as passed.
bool have_public_maps(void);

// Opens a tab-separated table in the folder, and fails the test if it cannot. A table's first row
// is a header, and every other row starts with a map's path.
FILE *open_public_table(const char *name);

#endif
