// Loads test levels from memory, and turns what they hold into text that is easy to compare.
#include "levels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static abut_bytes with_double_quotes(const char *text) {
    size_t size = strlen(text);
    char *quoted = malloc(size + 1);
    memcpy(quoted, text, size + 1);
    for (char *at = strchr(quoted, '\''); at; at = strchr(at, '\'')) {
        *at = '"';
    }
    return (abut_bytes){quoted, size};
}

abut_level *try_level(const char *text, const abut_load_desc *desc, abut_error *error) {
    abut_bytes bytes = with_double_quotes(text);
    abut_level *level = abut_level_load_bytes(bytes, "maps/test", desc, error);
    free((void *)bytes.data);
    return level;
}

static bool open_other(void *context, const char *path, abut_bytes *bytes) {
    (void)path;
    *bytes = *(const abut_bytes *)context;
    return true;
}

abut_level *try_level_with(const char *text, const char *other, abut_load_desc desc,
                           abut_error *error) {
    abut_bytes bytes = with_double_quotes(other);
    desc.files = (abut_file_source){.open = open_other, .context = &bytes};
    abut_level *level = try_level(text, &desc, error);
    free((void *)bytes.data);
    return level;
}

abut_level *good_level(const char *text, const char *solid) {
    abut_error error;
    abut_load_desc desc = {.solid_layers = &solid, .solid_layer_count = solid ? 1 : 0};
    abut_level *level = try_level(text, &desc, &error);
    if (!level) {
        fail_msg("%s", error.message);
    }
    return level;
}

void assert_refused(const char *text, abut_status status, const char *message) {
    abut_error error = {0};
    abut_level *level = try_level(text, NULL, &error);
    assert_string_equal(error.message, message);
    assert_int_equal(error.status, status);
    assert_null(level);
}

void assert_warnings(const abut_level *level, const char *lines) {
    char all[4096] = "";
    size_t count = abut_level_describe(level).warning_count;
    for (size_t i = 0; i < count; i++) {
        size_t used = strlen(all);
        snprintf(all + used, sizeof all - used, "%s\n",
                 abut_level_describe(level).warnings[i].message);
    }
    assert_string_equal(all, lines);
}

abut_tile tile_in(abut_level *level, size_t layer_index, int x, int y) {
    abut_layer layer = abut_level_describe(level).layers[layer_index].layer;
    abut_tile tile = abut_map_tile(abut_level_map(level), layer, (abut_cell){x, y});
    assert_ok(tile.status);
    return tile;
}

void assert_row(abut_level *level, size_t layer_index, int y, const char *row) {
    char drawn[64] = "";
    for (int x = 0; row[x]; x++) {
        abut_tile tile = tile_in(level, layer_index, x, y);
        drawn[x] = ".o#-"[(tile.id != 0) + tile.solid + (tile.solid && tile.one_way)];
    }
    assert_string_equal(drawn, row);
}

bool solid_at(abut_level *level, double x, double y) {
    abut_shape probe = abut_circle(1.0 / 256);
    abut_verdict verdict = abut_map_overlap(abut_level_map(level), &probe, abut_at(x, y), NULL);
    assert_ok(verdict.status);
    return verdict.hit;
}

char met_at(abut_level *level, double x, double y) {
    abut_shape probe = abut_box(1, 1);
    const abut_map *map = abut_level_map(level);
    bool from_above = abut_map_cast(map, &probe, abut_at(x, y - 6), V(0, 12), NULL).hit;
    bool from_below = abut_map_cast(map, &probe, abut_at(x, y + 6), V(0, -12), NULL).hit;
    return ".-?#"[from_above + 2 * from_below];
}

abut_bytes read_fixture(const char *path) {
    enum { LARGEST = 4096 };
    char *data = calloc(LARGEST, 1);
    size_t size = 0;
    FILE *file = fopen(path, "rb");
    if (file) {
        size = fread(data, 1, LARGEST, file);
        fclose(file);
    }
    assert_in_range(size, 1, LARGEST - 1);
    return (abut_bytes){data, size};
}
