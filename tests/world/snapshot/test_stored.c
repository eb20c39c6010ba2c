// What holds for the stored snapshot files in this release only. What must hold in every release is
// in tests/promises/test_snapshot_*.c.
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_BYTES = 4096, VERSION_OFFSET = 8 };

static buffer read_stored(const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    buffer stored = {.bytes = malloc(MOST_BYTES)};
    stored.size = fread(stored.bytes, 1, MOST_BYTES, file);
    fclose(file);
    return stored;
}

static abut_world *world_from(buffer stored) {
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    abut_world *world = new_world((abut_world_desc){0});
    assert_ok(abut_snapshot_read(snapshot, stored.bytes, stored.size, NULL));
    assert_ok(abut_world_restore(world, snapshot, NULL));
    abut_snapshot_destroy(snapshot);
    return world;
}

// As long as the library writes version 2, every machine must write exactly the stored bytes.
TEST(version_2_has_the_same_bytes_and_hash_on_every_machine) {
    buffer stored = read_stored("tests/snapshot/version-2.snapshot");
    abut_world *world = world_from(stored);
    abut_snapshot *saved = snapshot_of(world);
    assert_holds(saved, stored);
    assert_int_equal(abut_world_hash(world), 0x244F49A62A526C27U);
    abut_snapshot_destroy(saved);
    free_world(world);
    free(stored.bytes);
}

TEST(version_1_is_the_same_world_when_written_as_version_2) {
    buffer stored = read_stored("tests/snapshot/version-1.snapshot");
    abut_world *first = world_from(stored);
    abut_snapshot *saved = snapshot_of(first);
    buffer written = bytes_of(saved);
    assert_int_equal(stored.bytes[VERSION_OFFSET], 1);
    assert_int_equal(written.bytes[VERSION_OFFSET], 2);

    abut_world *second = world_from(written);
    assert_int_equal(abut_world_hash(second), abut_world_hash(first));
    assert_int_equal(observe(second), observe(first));
    // No call reports where a fast body's sweep starts, but the next step's contacts depend on it.
    assert_ok(abut_world_step(first, NULL));
    assert_ok(abut_world_step(second, NULL));
    assert_int_equal(observe(second), observe(first));

    abut_snapshot_destroy(saved);
    free_world(first);
    free_world(second);
    free(stored.bytes);
    free(written.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_has_the_same_bytes_and_hash_on_every_machine),
        cmocka_unit_test(version_1_is_the_same_world_when_written_as_version_2)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
