// Each public map (public_maps.h) is unchanged by being baked and opened again.
#include "bake_round_trip.h"
#include "support/check.h"
#include "support/public_maps.h"

#include <string.h>

enum { LINE_SIZE = 1024 };

// Checks each map in a table once, however many rows it has.
static void check_table(const char *table) {
    char path[2 * LINE_SIZE], line[LINE_SIZE], last[LINE_SIZE] = "";
    FILE *file = open_public_table(table);
    size_t hit_count = 0;
    for (size_t row = 0; fgets(line, sizeof line, file); row++) {
        line[strcspn(line, "\t")] = '\0';
        if (row == 0 || strcmp(line, last) == 0) {
            continue;
        }
        memcpy(last, line, sizeof last);
        snprintf(path, sizeof path, "%s/%s", public_maps_folder(), line);
        abut_error error = {0};
        // Most of the maps do not say what is solid, so half are made all solid to give some hits.
        abut_load_desc desc = {.judge = row % 2 ? make_solid : NULL};
        abut_level *level = abut_level_load(path, &desc, &error);
        assert_string_equal(error.message, "");
        hit_count += check_bake_round_trip(level);
    }
    fclose(file);
    assert_true(hit_count > ROUND_TRIP_QUERIES);
}

TEST(public_tiled_maps_answer_alike) { check_table("expected.tsv"); }

TEST(public_ldtk_projects_answer_alike) { check_table("expected-ldtk.tsv"); }

int main(void) {
    if (!have_public_maps()) {
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(public_tiled_maps_answer_alike),
        cmocka_unit_test(public_ldtk_projects_answer_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
