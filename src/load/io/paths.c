// Working with paths as text.
//
// Lexical path normalisation, for both POSIX and Windows paths on every platform.
#include "load/io/paths.h"

#include "load/common/memory.h"

#include <stdio.h>
#include <string.h>

static bool is_slash(char c) { return c == '/' || c == '\\'; }

// Returns the length of a leading "/", "//" (a network share) or "C:/", or 0 for a relative path.
static size_t root_length(const char *path) {
    if (is_slash(path[0])) {
        return is_slash(path[1]) ? 2 : 1;
    }
    return path[0] && path[1] == ':' && is_slash(path[2]) ? 3 : 0;
}

void ab_normalise_path(char *path) {
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    char *start = path + root_length(path), *out = start;
    size_t folders = 0;
    for (const char *in = start; *in;) {
        size_t name_length = strcspn(in, "/"),
               length_with_slash = name_length + (in[name_length] == '/');
        bool is_parent = name_length == 2 && in[0] == '.' && in[1] == '.';
        if (is_parent && folders > 0) {
            folders--;
            do {
                out--;
            } while (out > start && out[-1] != '/');
        } else if (name_length > 1 || (name_length == 1 && in[0] != '.')) {
            folders += !is_parent;
            memmove(out, in, length_with_slash);
            out += length_with_slash;
        }
        in += length_with_slash;
    }
    *out = '\0';
}

bool ab_path_is_inside(const char *folder, const char *path) {
    size_t length = strlen(folder);
    bool needs_no_slash = length == 0 || folder[length - 1] == '/';
    if (strncmp(path, folder, length) != 0 ||
        (!needs_no_slash && path[length] && path[length] != '/')) {
        return false;
    }
    const char *rest = path + length + (!needs_no_slash && path[length]);
    return root_length(rest) == 0 && strncmp(rest, "../", 3) != 0 && strcmp(rest, "..") != 0;
}

const char *ab_resolve_reference(load_state *load, const char *owner, const char *reference) {
    size_t folder = root_length(reference) > 0 ? 0 : strlen(owner), length = strlen(reference);
    while (folder > 0 && !is_slash(owner[folder - 1])) {
        folder--;
    }
    char *path = ab_scratch_new(load, folder + length + 1, 1);
    if (path) {
        snprintf(path, folder + length + 1, "%.*s%s", (int)folder, owner, reference);
        ab_normalise_path(path);
    }
    return path;
}
