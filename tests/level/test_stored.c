// Baking and opening levels, tested on edited copies of version-1.abut.
// tests/promises/test_level_1.c checks the contents of that file.
#include "common/counting_allocator.h"
#include "support/check.h"
#include "support/seal.h"

#include <stdio.h>
#include <string.h>

enum { STORED_SIZE = 3634, HEADER = 20, CHECKSUM = 8, SPARE = 64 };

static uint8_t stored[STORED_SIZE + SPARE], edited[STORED_SIZE + SPARE];

static int read_stored(void **state) {
    (void)state;
    FILE *file = fopen("tests/level/version-1.abut", "rb");
    if (!file) {
        return 1;
    }
    size_t size = fread(stored, 1, sizeof stored, file);
    fclose(file);
    return size != STORED_SIZE;
}

static abut_level *open_stored(abut_map *map) {
    abut_error error = {0};
    abut_level *level =
        abut_level_open((abut_bytes){stored, STORED_SIZE}, &(abut_open_desc){.map = map}, &error);
    assert_string_equal(error.message, "");
    return level;
}

TEST(edits_are_baked) {
    abut_level *level = open_stored(NULL);
    assert_ok(abut_map_set_cell(abut_level_map(level), 1, (abut_cell){0, 0}, 1, NULL));
    assert_ok(abut_map_remove_layer(abut_level_map(level), 2, NULL));
    size_t size = 0;
    assert_ok(abut_level_bake(level, edited, sizeof edited, &size, NULL));
    abut_level_destroy(level);
    level = abut_level_open((abut_bytes){edited, size}, NULL, NULL);
    assert_true(abut_map_tile(abut_level_map(level), 1, (abut_cell){0, 0}).solid);
    assert_int_equal(abut_level_describe(level).layers[3].layer, 0);
    abut_map_hit hook = abut_map_ray(abut_level_map(level), V(84, 32), V(0, -64), NULL);
    assert_string_equal(abut_level_object_met(level, hook.tile)->name, "hook");
    abut_level_destroy(level);
}

TEST(a_small_buffer_is_left_alone) {
    abut_level *level = open_stored(NULL);
    size_t size = 0, again = 0;
    assert_ok(abut_level_bake(level, NULL, 0, &size, NULL));
    edited[0] = 0;
    assert_int_equal(abut_level_bake(level, edited, size - 1, &again, NULL), ABUT_OVER_LIMIT);
    assert_int_equal(again, size);
    assert_int_equal(edited[0], 0);
    assert_int_equal(abut_level_bake(NULL, NULL, 0, &size, NULL), ABUT_BAD_ARGUMENT);
    abut_level_destroy(level);
}

// Opens the first `size` bytes of `edited` into a map, with allocation number `fail_at` failing
// unless that is 0. Checks that no layer or memory is left behind, whether the level opens or not.
static abut_error try_edited(size_t size, size_t fail_at) {
    allocation_count used = {0};
    abut_allocator allocator = counting_allocator(&used);
    abut_map *map = abut_map_create(&(abut_map_desc){.allocator = allocator}, NULL);
    used.fail_at = fail_at ? used.calls + fail_at : 0;
    abut_error error = {0};
    abut_level *level = abut_level_open(
        (abut_bytes){edited, size}, &(abut_open_desc){.map = map, .allocator = allocator}, &error);
    assert_int_equal(level != NULL, error.status == ABUT_OK);
    abut_level_destroy(level);
    assert_int_equal(abut_map_next_layer(map, 0), 0);
    abut_map_destroy(map);
    assert_int_equal(used.live_bytes, 0);
    return error;
}

TEST(every_cut_and_every_changed_byte_is_refused) {
    for (size_t i = 0; i < STORED_SIZE; i++) {
        memcpy(edited, stored, STORED_SIZE);
        assert_non_null(strstr(try_edited(i, 0).message, "cut off"));
        edited[i] ^= 0x10;
        assert_int_not_equal(try_edited(STORED_SIZE, 0).status, ABUT_OK);
        if (i >= HEADER + CHECKSUM) {
            seal_file(edited, i);
            assert_int_equal(try_edited(i, 0).status, ABUT_BAD_DATA);
        }
    }
}

static void *allocate_little(void *context, size_t size) {
    assert_in_range(size, 1, 1 << 16);
    return counted_allocate(context, size);
}

TEST(a_huge_count_allocates_little) {
    for (size_t i = HEADER; i + 4 <= STORED_SIZE - CHECKSUM; i++) {
        memcpy(edited, stored, STORED_SIZE);
        edited[i + 2] = 0x10;
        seal_file(edited, STORED_SIZE);
        allocation_count used = {0};
        abut_open_desc desc = {.allocator = {allocate_little, counted_release, &used}};
        abut_level_destroy(abut_level_open((abut_bytes){edited, STORED_SIZE}, &desc, NULL));
        assert_int_equal(used.live_bytes, 0);
    }
}

TEST(a_newer_version_is_unsupported) {
    memcpy(edited, stored, STORED_SIZE);
    edited[8] = 200;
    abut_error error = try_edited(STORED_SIZE, 0);
    assert_int_equal(error.status, ABUT_UNSUPPORTED);
    assert_non_null(strstr(error.message, "version 200"));
}

TEST(unknown_extras_are_skipped) {
    static const uint8_t extras[] = {1, 0, 0, 0, 'N', 'E', 'W', '!', 3, 0, 0, 0, 7, 8, 9};
    size_t at = STORED_SIZE - CHECKSUM - 4, size = at + sizeof extras + CHECKSUM;
    memcpy(edited, stored, at);
    memcpy(edited + at, extras, sizeof extras);
    seal_file(edited, size);
    assert_ok(try_edited(size, 0).status);
}

TEST(any_allocation_may_fail) {
    memcpy(edited, stored, STORED_SIZE);
    size_t fail_at = 1;
    for (abut_status status; (status = try_edited(STORED_SIZE, fail_at).status) != ABUT_OK;) {
        assert_int_equal(status, ABUT_OUT_OF_MEMORY);
        fail_at++;
    }
    assert_true(fail_at > 10);

    allocation_count used = {.fail_at = 1};
    abut_open_desc desc = {.allocator = counting_allocator(&used)};
    assert_null(abut_level_open((abut_bytes){stored, STORED_SIZE}, &desc, NULL));
    abut_level *level = abut_level_open((abut_bytes){stored, STORED_SIZE}, &desc, NULL);
    used.fail_at = used.calls + 1;
    assert_int_equal(abut_level_bake(level, NULL, 0, NULL, NULL), ABUT_OUT_OF_MEMORY);
    abut_level_destroy(level);
    assert_int_equal(used.live_bytes, 0);
}

TEST(a_full_map_takes_no_more) {
    abut_map *map = abut_map_create(NULL, NULL);
    for (int i = 0; i < ABUT_MAX_LAYERS - 1; i++) {
        abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {8, 8}}, NULL);
    }
    abut_error error;
    assert_null(
        abut_level_open((abut_bytes){stored, STORED_SIZE}, &(abut_open_desc){.map = map}, &error));
    assert_int_equal(error.status, ABUT_OVER_LIMIT);
    abut_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_are_baked),
        cmocka_unit_test(a_small_buffer_is_left_alone),
        cmocka_unit_test(every_cut_and_every_changed_byte_is_refused),
        cmocka_unit_test(a_huge_count_allocates_little),
        cmocka_unit_test(a_newer_version_is_unsupported),
        cmocka_unit_test(unknown_extras_are_skipped),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_full_map_takes_no_more),
    };
    return cmocka_run_group_tests(tests, read_stored, NULL);
}
