// Finds the folder of public maps, and opens its tables of expected results.
#include "support/public_maps.h"

#include "support/check.h"

#include <dirent.h>
#include <stdlib.h>

const char *public_maps_folder(void) {
    const char *chosen = getenv("ABUT_TEST_MAPS");
    return chosen ? chosen : "../shared/maps";
}

bool have_public_maps(void) {
    DIR *folder = opendir(public_maps_folder());
    if (!folder) {
        printf("skipped: there is no folder %s; set ABUT_TEST_MAPS to the public maps\n",
               public_maps_folder());
        return false;
    }
    closedir(folder);
    return true;
}

FILE *open_public_table(const char *name) {
    char path[2048];
    snprintf(path, sizeof path, "%s/%s", public_maps_folder(), name);
    FILE *file = fopen(path, "r");
    if (!file) {
        fail_msg("cannot read %s", path);
    }
    return file;
}
