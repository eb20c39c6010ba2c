// Loads the input as a level, queries it, bakes it and opens it again, checking each result.
#include "targets.h"

#include "common/counting_allocator.h"
#include "support/seal.h"

#include <stdio.h>
#include <string.h>

// docs/reference/stored-formats.md promises that opening a baked level takes at most
// MEMORY_PER_BYTE bytes for each byte of the file, plus FIXED_MEMORY.
enum { MEMORY_PER_BYTE = 64, FIXED_MEMORY = 1 << 16 };

enum { PROBES = 3 };

static void require(bool holds, const char *promise) {
    if (!holds) {
        fprintf(stderr, "broken: %s\n", promise);
        abort();
    }
}

static void require_error_message(const abut_error *error) {
    require(error->status != ABUT_OK && error->message[0], "a failure says why");
}

static void run_queries(abut_level *level) {
    abut_level_info info = abut_level_describe(level);
    const abut_map *map = abut_level_map(level);
    abut_shape bodies[PROBES] = {abut_box(6, 10), abut_circle(3), abut_pill(4, 9)};
    for (size_t i = 0; i < PROBES; i++) {
        abut_vec from = {info.bounds.min.x + 13.5 * (double)i, info.bounds.min.y + 4};
        abut_vec delta = {30 - 20 * (double)i, 45};
        abut_pose pose = {.at = from};
        abut_map_overlap(map, &bodies[i], pose, NULL);
        abut_map_collide(map, &bodies[i], pose, &(abut_map_query){.max_depth = 16});
        abut_map_hit hits[] = {abut_map_ray(map, from, delta, NULL),
                               abut_map_cast(map, &bodies[i], pose, delta, NULL)};
        for (size_t k = 0; k < 2; k++) {
            require(!hits[k].hit || (hits[k].t >= 0 && hits[k].t <= 1), "a hit is on the way");
            const abut_object *object = abut_level_object_met(level, hits[k].tile);
            require(!object || object->layer, "an object has a layer");
            const abut_level_tile *tile = abut_level_tile_met(level, hits[k].tile);
            require(!tile || tile->id == hits[k].tile.id, "the tile that was met is described");
        }
    }
}

static abut_bytes bake(const abut_level *level) {
    size_t size = 0;
    require(abut_level_bake(level, NULL, 0, &size, NULL) == ABUT_OK, "a level has a baked size");
    void *bytes = malloc(size);
    require(abut_level_bake(level, bytes, size, NULL, NULL) == ABUT_OK, "a level bakes");
    return (abut_bytes){bytes, size};
}

static void bake_and_open(const abut_level *level) {
    abut_error error = {0};
    abut_bytes first = bake(level);
    abut_level *opened = abut_level_open(first, NULL, &error);
    require(opened != NULL, error.message);
    abut_bytes second = bake(opened);
    require(first.size == second.size && memcmp(first.data, second.data, first.size) == 0,
            "an opened level bakes to the same bytes");
    abut_level_destroy(opened);
    free((void *)first.data);
    free((void *)second.data);
}

// Checks the result of a load, destroys the level, and checks that no memory has leaked. Returns
// whether the load succeeded.
static bool check_and_destroy(abut_level *level, const abut_error *error,
                              const allocation_count *used) {
    bool made = level != NULL;
    if (made) {
        run_queries(level);
        bake_and_open(level);
    } else {
        require_error_message(error);
    }
    abut_level_destroy(level);
    require(used->live_bytes == 0, "all memory is given back");
    return made;
}

static const char FILE_MARKER[] = "\n@@ ";

// Returns the text before the first FILE_MARKER, or the whole text if it has none.
static abut_bytes first_file(const char *text, size_t size) {
    for (size_t i = 0; i + strlen(FILE_MARKER) <= size; i++) {
        if (text[i] == '\n' && memcmp(text + i, FILE_MARKER, strlen(FILE_MARKER)) == 0) {
            return (abut_bytes){text, i};
        }
    }
    return (abut_bytes){text, size};
}

// A file source that finds `path` among the "@@ NAME" files of the input.
static bool open_embedded_file(void *context, const char *path, abut_bytes *bytes) {
    const abut_bytes *input = context;
    const char *text = input->data;
    size_t name = strlen(path);
    for (size_t at = first_file(text, input->size).size; at < input->size; at += bytes->size) {
        at += strlen(FILE_MARKER);
        *bytes = first_file(text + at, input->size - at);
        if (bytes->size > name && memcmp(text + at, path, name) == 0 && text[at + name] == '\n') {
            *bytes = (abut_bytes){text + at + name + 1, bytes->size - name - 1};
            return true;
        }
    }
    return false;
}

bool fuzz_readers(const uint8_t *data, size_t size) {
    abut_bytes input = {data, size}, main_file = first_file((const char *)data, size);
    allocation_count used = {0};
    abut_error error = {0};
    abut_load_desc desc = {.files = {.open = open_embedded_file, .context = &input},
                           .allocator = counting_allocator(&used)};
    abut_bytes found;
    desc.project = open_embedded_file(&input, "project", &found) ? "project" : NULL;
    desc.rules_file = open_embedded_file(&input, "rules", &found) ? "rules" : NULL;
    desc.scale = desc.rules_file ? 0.1 : 0;
    abut_level *level = abut_level_load_bytes(main_file, "level", &desc, &error);
    if (!level && error.status == ABUT_BAD_ARGUMENT) {
        // A CSV grid needs a tile size, but a baked level refuses one, so it is set only on a
        // retry.
        desc.csv_tile_size = (abut_vec){16, 16};
        level = abut_level_load_bytes(main_file, "level", &desc, &error);
    }
    return check_and_destroy(level, &error, &used);
}

bool fuzz_baked(const uint8_t *data, size_t size) {
    if (size < LEAST_SEALED_BYTES) {
        return false;
    }
    uint8_t *bytes = malloc(size);
    require(bytes != NULL, "there is memory for the input");
    seal_file(memcpy(bytes, data, size), size);
    allocation_count used = {0};
    abut_error error = {0};
    abut_level *level =
        abut_level_open((abut_bytes){bytes, size},
                        &(abut_open_desc){.allocator = counting_allocator(&used)}, &error);
    free(bytes);
    require(used.live_bytes <= MEMORY_PER_BYTE * size + FIXED_MEMORY, "memory follows the size");
    return check_and_destroy(level, &error, &used);
}
