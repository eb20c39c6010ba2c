// The public maps (public_maps.h) load with the expected numbers of layers, cells and objects,
// which for Tiled's maps come from Tiled itself. The broken maps among them are refused.
#include "levels.h"
#include "support/public_maps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 1024 };

// Calls `check` for each row of a table, with the map's path and the row's other columns.
static void for_each_row(const char *table, void (*check)(const char *path, const char *row)) {
    char path[2 * LINE_SIZE], line[LINE_SIZE];
    FILE *file = open_public_table(table);
    size_t rows = 0;
    while (fgets(line, sizeof line, file)) {
        size_t name = strcspn(line, "\t");
        if (rows++ > 0 && line[name]) {
            snprintf(path, sizeof path, "%s/%.*s", public_maps_folder(), (int)name, line);
            check(path, line + name + 1);
        }
    }
    fclose(file);
    assert_true(rows > 1);
}

static void check_counts(const char *path, const char *row) {
    abut_error error = {0};
    abut_level *level = abut_level_load(path, NULL, &error);
    assert_string_equal(error.message, "");
    abut_level_info info = abut_level_describe(level);
    size_t tile_layers = 0, cells = 0;
    for (size_t i = 0; i < info.layer_count; i++) {
        tile_layers += abut_level_describe(level).layers[i].kind == ABUT_LAYER_TILES;
        cells += (size_t)abut_level_describe(level).layers[i].cell_count;
    }
    char got[LINE_SIZE];
    snprintf(got, sizeof got, "%s\t%g\t%g\t%zu\t%zu\t%zu\t",
             abut_orientation_name(info.orientation), info.tile_size.x, info.tile_size.y,
             tile_layers, cells, info.object_count);
    abut_level_destroy(level);
    if (strncmp(got, row, strlen(got)) != 0) {
        fail_msg("%s gives %s, not %s", path, got, row);
    }
}

static void check_refusal(const char *path, const char *row) {
    abut_error error = {0};
    assert_null(abut_level_load(path, NULL, &error));
    assert_int_equal(error.status,
                     strncmp(row, "missing", 7) == 0 ? ABUT_CANNOT_READ : ABUT_BAD_DATA);
}

TEST(good_maps_have_the_expected_counts) { for_each_row("expected.tsv", check_counts); }

// The columns of `row` are the LDtk level's name, the layer's name, its cell size, and its number
// of non-zero cells.
static void check_intgrid(const char *path, const char *row) {
    char room[LINE_SIZE], got[LINE_SIZE];
    snprintf(room, sizeof room, "%.*s", (int)strcspn(row, "\t"), row);
    abut_error error = {0};
    abut_level *level = abut_level_load(path, &(abut_load_desc){.room = room}, &error);
    assert_string_equal(error.message, "");
    abut_level_info info = abut_level_describe(level);
    size_t matches = 0;
    for (const abut_level_layer *layer = info.layers; layer < info.layers + info.layer_count;
         layer++) {
        if (layer->kind == ABUT_LAYER_INTGRID) {
            abut_tile first = abut_map_tile(abut_level_map(level), layer->layer, (abut_cell){0, 0});
            snprintf(got, sizeof got, "%s\t%s\t%g\t%zu\n", layer->room->name, layer->name,
                     first.bounds.max.x - first.bounds.min.x, (size_t)layer->cell_count);
            matches += strcmp(got, row) == 0;
        }
    }
    abut_level_destroy(level);
    if (matches != 1) {
        fail_msg("%s has %zu layers like %s", path, matches, row);
    }
}

TEST(ldtk_levels_have_the_expected_counts) { for_each_row("expected-ldtk.tsv", check_intgrid); }

TEST(bad_maps_are_refused) { for_each_row("refused.tsv", check_refusal); }

int main(void) {
    if (!have_public_maps()) {
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(good_maps_have_the_expected_counts),
        cmocka_unit_test(ldtk_levels_have_the_expected_counts),
        cmocka_unit_test(bad_maps_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
