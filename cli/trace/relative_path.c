// Resolves both folders, drops the start that they share, and climbs out of the rest of one.
#include "cli/trace/relative_path.h"

#include "cli/report.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *file_name_in(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// Sets `folder` to the absolute path of the folder that holds a file, with a final slash.
static bool resolve_folder(const char *path, char folder[PATH_MAX + 1]) {
    char given[PATH_MAX + 2];
    snprintf(given, sizeof given, "%.*s.", (int)(file_name_in(path) - path), path);
    if (!realpath(given, folder)) {
        report_error("%s: %s", path, strerror(errno));
        return false;
    }
    size_t length = strlen(folder);
    if (length > 1) {
        memcpy(folder + length, "/", 2);
    }
    return true;
}

char *relative_path(const char *target, const char *from) {
    char there[PATH_MAX + 1], here[PATH_MAX + 1];
    if (!resolve_folder(target, there) || !resolve_folder(from, here)) {
        return NULL;
    }
    size_t shared = 0;
    for (size_t i = 0; here[i] && here[i] == there[i]; i++) {
        shared = here[i] == '/' ? i + 1 : shared;
    }
    size_t size = 3 * strlen(here) + strlen(there) + strlen(target) + 1, length = 0;
    char *path = malloc(size);
    if (!path) {
        report_out_of_memory();
        return NULL;
    }
    for (const char *c = here + shared; *c; c++) {
        length += *c == '/' ? (size_t)snprintf(path + length, size - length, "../") : 0;
    }
    snprintf(path + length, size - length, "%s%s", there + shared, file_name_in(target));
    return path;
}
