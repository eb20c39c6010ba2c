// The rooms of LDtk projects and Tiled worlds: the seams between them, their limits, and which
// files they may refer to.
#define _XOPEN_SOURCE 700 // NOLINT: makes the C library declare mkdtemp and symlink.

#include "common/counting_allocator.h"
#include "common/random.h"
#include "levels.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define ROOMS FIXTURES "rooms/"

// Each row is a file and the names of two of its rooms. A floor with its top at y = 48 runs from x
// = -48 to 0 in the first room, and from 0 to 48 in the second.
static const char *const worlds[][3] = {{ROOMS "keep.ldtk", "Hall", "Yard"},
                                        {ROOMS "listed.world", "floor-0-0.tmx", "floor-1-0"},
                                        {ROOMS "matched.world", "floor-0-0", "floor-1-0.tmx"}};

static void assert_no_seam(abut_map *map) {
    abut_shape box = abut_box(8, 8);
    assert_vec(abut_map_move(map, &box, abut_at(-10, 44), V(30, 5), NULL).position, 20, 44);
    assert_vec(abut_map_move(map, &box, abut_at(20, 44), V(-30, 5), NULL).position, -10, 44);
}

TEST(rooms_join_without_a_seam_and_unload_cleanly) {
    for (size_t i = 0; i < COUNT(worlds); i++) {
        abut_map *map = abut_map_create(NULL, NULL);
        abut_level *west = abut_level_load(
            worlds[i][0], &(abut_load_desc){.room = worlds[i][1], .map = map}, NULL);
        assert_true(solid_at(west, -1, 50) && !solid_at(west, 1, 50));
        abut_level *east = abut_level_load(
            worlds[i][0], &(abut_load_desc){.room = worlds[i][2], .map = map}, NULL);
        assert_no_seam(map);
        abut_level_destroy(west);
        abut_shape box = abut_box(8, 8);
        assert_vec(abut_map_move(map, &box, abut_at(-20, 56), V(30, 0), NULL).position, -4, 56);
        abut_level_destroy(east);
        assert_int_equal(abut_map_next_layer(map, 0), 0);
        abut_map_destroy(map);

        abut_level *all = abut_level_load(worlds[i][0], &(abut_load_desc){.all_rooms = true}, NULL);
        assert_no_seam(abut_level_map(all));
        abut_level_destroy(all);
        abut_level *none = abut_level_load(worlds[i][0], &(abut_load_desc){.no_rooms = true}, NULL);
        assert_int_equal(abut_level_describe(none).layer_count, 0);
        assert_vec(abut_level_describe(none).rooms[1].bounds.min, 0, 48);
        abut_level_destroy(none);
    }
}

// A file source that gives the text in `context` for every path.
static bool open_same_text(void *context, const char *path, abut_bytes *bytes) {
    (void)path;
    *bytes = (abut_bytes){context, strlen(context)};
    return true;
}

static abut_status load_world(const char *world, const char *map, abut_load_desc desc) {
    abut_error error = {0};
    desc.files = (abut_file_source){open_same_text, NULL, (void *)map};
    abut_level_destroy(try_level(world, &desc, &error));
    return error.status;
}

TEST(patterns_are_bounded_and_need_a_listing_or_a_name) {
    static const char world[] = "{'patterns':[{'regexp':'(a+)+(b)$'}]}", map[] = TMX(1, 1, "");
    assert_int_equal(load_world(world, map, (abut_load_desc){0}), ABUT_UNSUPPORTED);
    assert_ok(load_world(world, map, (abut_load_desc){.room = "ab"}));
    assert_int_equal(
        load_world(world, map,
                   (abut_load_desc){.room = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab!"}),
        ABUT_OVER_LIMIT);
    assert_int_equal(
        load_world("{'patterns':[{'regexp':'('}]}", map, (abut_load_desc){.room = "a"}),
        ABUT_BAD_DATA);
}

TEST(limits_hold_across_rooms_before_any_is_unpacked) {
    static const char world[] = "{'maps':[{'fileName':'a'},{'fileName':'b'}]}";
    static const char map[] = TMX(8192, 8192, LAYER("L", "broken"));
    assert_int_equal(load_world(world, map, (abut_load_desc){.room = "a"}), ABUT_BAD_DATA);
    assert_int_equal(load_world(world, map, (abut_load_desc){0}), ABUT_OVER_LIMIT);
    assert_int_equal(load_world(world, "{\"maps\":[{\"fileName\":\"a\"}]}", (abut_load_desc){0}),
                     ABUT_BAD_DATA);
}

TEST(a_folder_confines_a_callback) {
    static const struct {
        const char *folder, *file;
        bool allowed;
    } cases[] = {{"maps", "a", true},           {"./maps/", "x/../a", true},
                 {".", "../a", true},           {"maps", "../a", false},
                 {"maps", "../maps2/a", false}, {"maps", "/maps/a", false},
                 {".", "../../a", false},       {".", "/a", false},
                 {"..", "../../../a", false}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char world[128];
        snprintf(world, sizeof world, "{'maps':[{'fileName':'%s'}]}", cases[i].file);
        assert_int_equal(
            load_world(world, TMX(1, 1, ""), (abut_load_desc){.folder = cases[i].folder}),
            cases[i].allowed ? ABUT_OK : ABUT_CANNOT_READ);
    }
}

static abut_status load_confined(const char *path, const char *folder) {
    abut_error error = {0};
    abut_level_destroy(abut_level_load(path, &(abut_load_desc){.folder = folder}, &error));
    return error.status;
}

TEST(a_folder_confines_the_disk_through_links) {
    assert_ok(load_confined(FIXTURES "maps/room.tmx", FIXTURES));
    assert_int_equal(load_confined(FIXTURES "maps/room.tmx", FIXTURES "maps"), ABUT_CANNOT_READ);
    assert_int_equal(load_confined(ROOMS "matched.world", FIXTURES "maps"), ABUT_CANNOT_READ);

    char folder[] = "/tmp/abut-XXXXXX", paths[3][64];
    const char *const names[] = {"listed.world", "floor-0-0.tmx", "floor-1-0.tmx"};
    assert_non_null(mkdtemp(folder));
    for (size_t i = 0; i < COUNT(names); i++) {
        snprintf(paths[i], sizeof paths[i], ROOMS "%s", names[i]);
        char *target = realpath(paths[i], NULL);
        snprintf(paths[i], sizeof paths[i], "%s/%s", folder, names[i]);
        assert_int_equal(symlink(target, paths[i]), 0);
        free(target);
    }
    abut_status inside = load_confined(paths[0], ROOMS), outside = load_confined(paths[0], folder);
    for (size_t i = 0; i < COUNT(names); i++) {
        remove(paths[i]);
    }
    remove(folder);
    assert_ok(inside);
    assert_int_equal(outside, ABUT_CANNOT_READ);
}

static const char *const samples[] = {ROOMS "keep.ldtk", ROOMS "listed.world",
                                      ROOMS "matched.world", ROOMS "cave.csv"};

TEST(running_out_of_memory_leaks_nothing) {
    for (size_t i = 0; i < COUNT(samples); i++) {
        abut_error error = {.status = ABUT_OUT_OF_MEMORY};
        for (size_t fail_at = 1; error.status == ABUT_OUT_OF_MEMORY; fail_at++) {
            allocation_count count = {.fail_at = fail_at};
            abut_load_desc desc = {.all_rooms = true,
                                   .csv_tile_size = {8, 8},
                                   .folder = ROOMS,
                                   .allocator = counting_allocator(&count)};
            error = (abut_error){0};
            abut_level_destroy(abut_level_load(samples[i], &desc, &error));
            assert_true(fail_at > 1 || error.status != ABUT_OK);
            assert_int_equal(count.live_bytes, 0);
        }
        assert_string_equal(error.message, "");
    }
}

TEST(a_damaged_or_cut_off_file_loads_or_gets_one_line) {
    static const char damage[] = "0123456789-.e,;\t\"[]{} \n#x";
    rng random = {11};
    for (size_t i = 0; i < case_count(4000); i++) {
        abut_bytes file = read_fixture(samples[i % COUNT(samples)]);
        for (int changes = random_int(&random, 1, 3); changes > 0; changes--) {
            int at = random_int(&random, 0, (int)file.size - 1);
            ((char *)file.data)[at] = damage[random_int(&random, 0, sizeof damage - 2)];
        }
        file.size = i % 7 ? file.size : (size_t)random_int(&random, 0, (int)file.size);
        abut_load_desc desc = {
            .all_rooms = true,
            .csv_tile_size = {8, 8},
            .files = {open_same_text, NULL,
                      i % COUNT(samples) ? TMX(1, 1, "") : "{\"layerInstances\":[]}"}};
        abut_error error = {0};
        abut_level *level = abut_level_load_bytes(file, "file", &desc, &error);
        assert_true(level ||
                    (strncmp(error.message, "file:", 5) == 0 && !strchr(error.message, '\n')));
        abut_level_destroy(level);
        free((void *)file.data);
    }
}

TEST(a_world_skips_a_missing_or_stray_file) {
    const char *path = FIXTURES "stray/floors.world";
    abut_level *level = abut_level_load(path, NULL, NULL);
    abut_level_info info = abut_level_describe(level);
    assert_int_equal(info.room_count, 2);
    assert_string_equal(info.layers[info.layer_count - 1].room->name, "floor-1-0.tmx");
    assert_warnings(level, FIXTURES
                    "stray/floors.world: cannot read the map " FIXTURES
                    "stray/gone.tmx: No such file or directory; the file is skipped\n" FIXTURES
                    "stray/floor-1-0.tmx.meta: not a Tiled map: it starts with neither < nor {; "
                    "the file is skipped\n");
    abut_level_destroy(level);
    abut_error error;
    assert_null(abut_level_load(path, &(abut_load_desc){.room = "gone"}, &error));
    assert_int_equal(error.status, ABUT_CANNOT_READ);
    assert_null(abut_level_load(path, &(abut_load_desc){.strict = true}, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rooms_join_without_a_seam_and_unload_cleanly),
        cmocka_unit_test(patterns_are_bounded_and_need_a_listing_or_a_name),
        cmocka_unit_test(limits_hold_across_rooms_before_any_is_unpacked),
        cmocka_unit_test(a_folder_confines_a_callback),
        cmocka_unit_test(a_folder_confines_the_disk_through_links),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(a_damaged_or_cut_off_file_loads_or_gets_one_line),
        cmocka_unit_test(a_world_skips_a_missing_or_stray_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
