// A cache of the files that Tiled files refer to: tilesets, templates, and the maps of a world.
//
// The cache is a chained hash table, keyed by a file's path and its reader function.
#include "load/tiled/external_files.h"

#include "load/common/errors.h"
#include "load/common/limits.h"
#include "load/common/memory.h"
#include "load/io/paths.h"
#include "load/parse/parse_file.h"

enum { BUCKETS = 1024 };

typedef struct cached_file {
    const char *path;
    tiled_file_reader *read;
    void *result; // Null while the file is being read, which is how a cycle is detected.
    struct cached_file *next;
} cached_file;

typedef struct tiled_files {
    cached_file *buckets[BUCKETS];
    int depth; // How many files are being read, one inside another.
} tiled_files;

// Returns the link that points to the file's entry, or the null link where that entry belongs.
static cached_file **find_slot(tiled_files *files, const char *path, tiled_file_reader *read) {
    uint32_t hash = 0;
    for (const char *at = path; *at; at++) {
        hash = hash * 31 + (unsigned char)*at;
    }
    cached_file **slot = &files->buckets[hash % BUCKETS];
    while (*slot && ((*slot)->read != read || strcmp((*slot)->path, path) != 0)) {
        slot = &(*slot)->next;
    }
    return slot;
}

void *ab_tiled_read_external(load_state *load, const doc_node *referrer, const char *reference,
                             const char *kind, tiled_file_reader *read) {
    if (!load->tiled_files) {
        load->tiled_files = ab_scratch_new(load, 1, sizeof *load->tiled_files);
    }
    ab_count_copies(load, referrer, ab_text_copy_cost(referrer->path));
    const char *path = ab_resolve_reference(load, referrer->path, reference);
    if (!load_ok(load)) {
        return NULL;
    }
    tiled_files *files = load->tiled_files;
    cached_file **slot = find_slot(files, path, read);
    if (*slot) {
        if (!(*slot)->result) {
            ab_load_fail(load, referrer, ABUT_BAD_DATA,
                         "a cycle: the %s %.200s refers back to itself", kind, path);
        }
        return (*slot)->result;
    }
    if (files->depth == ABUT_LOAD_MAX_DEPTH) {
        ab_load_fail(load, referrer, ABUT_OVER_LIMIT, "templates nest past the limit of %d levels",
                     ABUT_LOAD_MAX_DEPTH);
        return NULL;
    }
    const doc_node *root = ab_parse_referenced_file(load, referrer, reference, kind);
    cached_file *file = root ? ab_scratch_new(load, 1, sizeof *file) : NULL;
    if (!file) {
        return NULL;
    }
    *file = (cached_file){.path = path, .read = read};
    *slot = file;
    files->depth++;
    void *result = read(load, root);
    files->depth--;
    file->result = load_ok(load) ? result : NULL;
    return file->result;
}
