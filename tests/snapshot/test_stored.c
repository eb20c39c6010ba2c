// What is true of version-1.snapshot in this release. promises/test_snapshot_1.c has the rest.
#include "game.h"

#include <stdio.h>

TEST(its_bytes_and_hash_are_the_same_on_every_machine) {
    static uint8_t bytes[4096];
    FILE *file = fopen("tests/snapshot/version-1.snapshot", "rb");
    assert_non_null(file);
    buffer stored = {bytes, fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    abut_world *world = new_world((abut_world_desc){0});
    assert_ok(abut_snapshot_read(snapshot, stored.bytes, stored.size, NULL));
    assert_ok(abut_world_restore(world, snapshot, NULL));
    // While version 1 is the one that is written, every machine writes these same bytes.
    assert_holds(snapshot, stored);
    abut_snapshot_destroy(snapshot);
    assert_int_equal(abut_world_hash(world), 0x784BC4DB412BC16FU);
    free_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_bytes_and_hash_are_the_same_on_every_machine)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
