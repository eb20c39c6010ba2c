// Tileset and template files: each is read once in a load, however often it is named.
#include "load/tiled/tiled.h"

enum { BUCKETS = 1024 };

typedef struct known_file {
    const char *path;
    tiled_file_reader *read;
    void *made; // Null while it is being read.
    struct known_file *next;
} known_file;

typedef struct tiled_files {
    known_file *buckets[BUCKETS];
    int depth;
} tiled_files;

static known_file **slot_of(tiled_files *files, const char *path, tiled_file_reader *read) {
    uint32_t hash = 0;
    for (const char *at = path; *at; at++) {
        hash = hash * 31 + (unsigned char)*at;
    }
    known_file **slot = &files->buckets[hash % BUCKETS];
    while (*slot && ((*slot)->read != read || strcmp((*slot)->path, path) != 0)) {
        slot = &(*slot)->next;
    }
    return slot;
}

void *ab_tiled_open(load_state *load, const doc_node *from, const char *reference, const char *kind,
                    tiled_file_reader *read) {
    if (!load->tiled_files) {
        load->tiled_files = ab_load_new(load, 1, sizeof *load->tiled_files);
    }
    ab_tiled_count_copies(load, from, ab_tiled_text_cost(from->path));
    const char *path = ab_doc_path_beside(load, from->path, reference);
    if (!load_ok(load)) {
        return NULL;
    }
    tiled_files *files = load->tiled_files;
    known_file **slot = slot_of(files, path, read);
    if (*slot) {
        if (!(*slot)->made) {
            ab_load_fail(load, from, ABUT_BAD_DATA, "a cycle: the %s %.200s refers back to itself",
                         kind, path);
        }
        return (*slot)->made;
    }
    if (files->depth == ABUT_LOAD_MAX_DEPTH) {
        ab_load_fail(load, from, ABUT_OVER_LIMIT, "templates nest past the limit of %d levels",
                     ABUT_LOAD_MAX_DEPTH);
        return NULL;
    }
    const doc_node *root = ab_doc_open_reference(load, from, reference, kind);
    known_file *file = root ? ab_load_new(load, 1, sizeof *file) : NULL;
    if (!file) {
        return NULL;
    }
    *file = (known_file){.path = path, .read = read};
    *slot = file;
    files->depth++;
    void *made = read(load, root);
    files->depth--;
    file->made = load_ok(load) ? made : NULL;
    return file->made;
}
