// Bad bytes and failed allocations in the snapshot calls give clear errors, and change nothing.
#include "common/counting_allocator.h"
#include "game.h"
#include "support/seal.h"

#include <string.h>

enum { HEADER = 20, CHECKSUM = 8 };

static void store(uint8_t *at, uint64_t value, size_t width) {
    for (size_t i = 0; i < width; i++) {
        at[i] = (uint8_t)(value >> 8 * i);
    }
}

static void seal(buffer file) { seal_file(file.bytes, file.size); }

static buffer played_bytes(uint64_t seed, int frames) {
    abut_world *world = new_world((abut_world_desc){0});
    play(world, seed, frames);
    abut_snapshot *snapshot = snapshot_of(world);
    buffer written = bytes_of(snapshot);
    abut_snapshot_destroy(snapshot);
    free_world(world);
    return written;
}

// A copy of a file's first `size` bytes, with no spare room, so a sanitizer sees any read past
// them.
static buffer copy_of(buffer file, size_t size) {
    buffer copy = {calloc(size + (size == 0), 1), size};
    memcpy(copy.bytes, file.bytes, size);
    return copy;
}

static void assert_refused(abut_snapshot *snapshot, buffer file, abut_status status,
                           const char *words) {
    abut_error error = {0};
    assert_int_equal(abut_snapshot_read(snapshot, file.bytes, file.size, &error), status);
    assert_int_equal(error.status, status);
    assert_non_null(strstr(error.message, words));
}

TEST(damage_is_named) {
    allocation_count count = {0};
    abut_snapshot *snapshot =
        abut_snapshot_create(&(abut_snapshot_desc){.allocator = counting_allocator(&count)}, NULL);
    buffer good = played_bytes(3, 10), bad = copy_of(good, good.size);
    assert_ok(abut_snapshot_read(snapshot, good.bytes, good.size, NULL));
    for (size_t size = 0; size < good.size; size++) {
        buffer cut = copy_of(good, size);
        assert_refused(snapshot, cut, ABUT_BAD_DATA, "cut off");
        if (size >= HEADER + CHECKSUM) {
            seal(cut);
            assert_refused(snapshot, cut, ABUT_BAD_DATA, "before byte");
        }
        free(cut.bytes);
    }
    size_t calls = count.calls;
    for (size_t at = HEADER; at < good.size; at++) {
        bad.bytes[at] ^= (uint8_t)(1 << at % 8);
        assert_refused(snapshot, bad, ABUT_BAD_DATA, "checksum");
        bad.bytes[at] = good.bytes[at];
    }
    store(bad.bytes + HEADER, ABUT_MAX_BODIES, 4);
    seal(bad);
    assert_refused(snapshot, bad, ABUT_BAD_DATA, "before byte 24: a count is more than");
    bad.bytes[8] = 3;
    assert_refused(snapshot, bad, ABUT_UNSUPPORTED, "version 3");
    bad.bytes[0] = 'a';
    assert_refused(snapshot, bad, ABUT_BAD_DATA, "not a snapshot");
    assert_int_equal(count.calls, calls);
    assert_holds(snapshot, good);

    size_t size = 0;
    assert_int_equal(abut_snapshot_write(snapshot, bad.bytes, good.size - 1, &size, NULL),
                     ABUT_OVER_LIMIT);
    assert_int_equal(size, good.size);
    assert_int_equal(bad.bytes[0], 'a');
    assert_int_equal(abut_snapshot_read(snapshot, NULL, 1, NULL), ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_snapshot_write(NULL, NULL, 0, NULL, NULL), ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_world_save(NULL, snapshot, NULL), ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_world_restore(NULL, snapshot, NULL), ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_world_hash(NULL), 0);
    abut_snapshot_destroy(snapshot);
    assert_int_equal(count.live_bytes, 0);
    free(good.bytes);
    free(bad.bytes);
}

static void mutate(buffer file, rng *random) {
    static const uint64_t values[] = {0,
                                      1,
                                      2,
                                      64,
                                      1U << 30,
                                      1U << 31,
                                      UINT64_MAX,
                                      0x7FF0000000000000,
                                      0x430C6BF526340000,
                                      0x7FE0000000000000};
    int last = (int)file.size - CHECKSUM - 1;
    uint8_t *at = file.bytes + random_int(random, HEADER, last);
    size_t width = (size_t)1 << random_int(random, 0, 3);
    switch (random_int(random, 0, 3)) {
    case 0:
        *at ^= (uint8_t)(1 << random_int(random, 0, 7));
        break;
    case 1:
        *at = (uint8_t)(*at + random_int(random, -2, 2));
        break;
    case 2:
        memmove(at, file.bytes + random_int(random, HEADER, last), width);
        break;
    default:
        store(at, values[random_int(random, 0, COUNT(values) - 1)], width);
    }
}

// Uses a restored world in many ways. Any bytes that were accepted must give a world that works.
static void exercise(abut_world *world) {
    observe(world);
    assert_ok(abut_world_separate(world, NULL));
    assert_ok(abut_world_step(world, NULL));
    abut_shape box = abut_box(4, 4);
    size_t count = abut_world_body_count(world);
    for (int i = 0; i < 4; i++) {
        assert_true(abut_world_add(world, &(abut_body_desc){.shape = &box}, NULL));
    }
    size_t removed = 0;
    for (abut_body body = 0; (body = abut_world_next(world, body)) != 0; removed++) {
        assert_ok(abut_world_remove(world, body, NULL));
    }
    assert_int_equal(removed, count + 4);
    assert_ok(abut_world_step(world, NULL));
    assert_int_equal(abut_world_stats(world).contacts, 0);
}

TEST(mutated_bytes_with_a_right_checksum_are_refused_or_work) {
    abut_world *world = new_world((abut_world_desc){0});
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    size_t accepted = 0, refused = 0;
    for (uint64_t seed = 0; seed < case_count(8); seed++) {
        buffer good = played_bytes(seed, 25);
        rng random = {seed};
        for (int i = 0; i < 600; i++) {
            buffer bad = copy_of(good, good.size);
            for (int changes = random_int(&random, 1, 3); changes > 0; changes--) {
                mutate(bad, &random);
            }
            seal(bad);
            abut_status status = abut_snapshot_read(snapshot, bad.bytes, bad.size, NULL);
            free(bad.bytes);
            if (status != ABUT_OK) {
                assert_int_equal(status, ABUT_BAD_DATA);
                refused++;
                continue;
            }
            assert_ok(abut_world_restore(world, snapshot, NULL));
            exercise(world);
            accepted++;
        }
        free(good.bytes);
    }
    assert_true(accepted > 500 && refused > 500);
    abut_snapshot_destroy(snapshot);
    free_world(world);
}

// Writes the most negative finite double at each byte offset in turn.
TEST(no_huge_number_in_a_crowd_gets_as_far_as_separation) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_shape ball = abut_circle(1);
    for (int i = 0; i < 3; i++) {
        assert_true(abut_world_add(
            world, &(abut_body_desc){.shape = &ball, .pose.at = {i, i / 2.0}}, NULL));
    }
    assert_ok(abut_world_advance(world, NULL, NULL, NULL, 0, 0, NULL));
    assert_ok(abut_world_set_pose(world, abut_world_next(world, 0), abut_at(0.5, 0), NULL));
    assert_ok(abut_world_step(world, NULL));
    abut_snapshot *snapshot = snapshot_of(world);
    buffer good = bytes_of(snapshot);
    size_t pushes = 0, constraints = 0;
    for (size_t at = HEADER; at + 8 + CHECKSUM <= good.size; at++) {
        buffer bad = copy_of(good, good.size);
        store(bad.bytes + at, 0xFFEFFFFFFFFFFFFF, 8);
        seal(bad);
        abut_error error = {0};
        if (abut_snapshot_read(snapshot, bad.bytes, bad.size, &error) == ABUT_OK) {
            assert_ok(abut_world_restore(world, snapshot, NULL));
            exercise(world);
        }
        pushes += strstr(error.message, "normal or push") != NULL;
        constraints += strstr(error.message, "a constraint's") != NULL;
        free(bad.bytes);
    }
    assert_true(pushes >= 4 && constraints > 0);
    free(good.bytes);
    abut_snapshot_destroy(snapshot);
    abut_world_destroy(world);
}

enum { SAVE, RESTORE, READ, WRITE, SET_CELLS, DEFINE, SET_SOLID, CALL_COUNT };

static abut_status make_call(int call, abut_world *world, abut_snapshot *snapshot, buffer file,
                             abut_error *error) {
    abut_map *map = abut_world_map(world);
    abut_layer layer = abut_map_next_layer(map, 0);
    switch (call) {
    case SAVE:
        return abut_world_save(world, snapshot, error);
    case RESTORE:
        return abut_world_restore(world, snapshot, error);
    case READ:
        return abut_snapshot_read(snapshot, file.bytes, file.size, error);
    case WRITE:
        return abut_snapshot_write(snapshot, NULL, 0, NULL, error);
    case SET_CELLS:
        return abut_map_set_cells(map, layer, (abut_cell_range){0, 0, GAME_CELLS, GAME_CELLS}, NULL,
                                  error);
    case DEFINE:
        return abut_map_define_tiles(map, layer, 1, 6, &(abut_tile_desc){.slope = {2, 4}}, error);
    default:
        return abut_map_set_solid_except(map, layer, &(uint32_t){1}, 1, error);
    }
}

// Returns whether the call got as far as the allocation that fails.
static bool fail_once(int call, size_t nth, buffer small, buffer large) {
    allocation_count count = {0};
    abut_allocator allocator = counting_allocator(&count);
    abut_world *world = new_world((abut_world_desc){.allocator = allocator});
    abut_snapshot *snapshot =
        abut_snapshot_create(&(abut_snapshot_desc){.allocator = allocator}, NULL);
    buffer live = call == RESTORE ? small : large,
           held = call == SAVE || call == READ ? small : large;
    assert_ok(abut_snapshot_read(snapshot, live.bytes, live.size, NULL));
    assert_ok(abut_world_restore(world, snapshot, NULL));
    if (held.bytes != live.bytes) {
        assert_ok(abut_snapshot_read(snapshot, held.bytes, held.size, NULL));
    }
    uint64_t seen = observe(world), hash = abut_world_hash(world);
    uint64_t revision = abut_map_revision(abut_world_map(world));
    abut_error error = {0};
    count.fail_at = count.calls + nth;
    abut_status status = make_call(call, world, snapshot, large, &error);
    bool failed = count.calls >= count.fail_at;
    count.fail_at = 0;
    assert_int_equal(status, failed ? ABUT_OUT_OF_MEMORY : ABUT_OK);
    assert_int_equal(error.status, status);
    if (failed) {
        assert_int_equal(observe(world), seen);
        assert_int_equal(abut_world_hash(world), hash);
        assert_int_equal(abut_map_revision(abut_world_map(world)), revision);
        assert_holds(snapshot, held);
        assert_ok(make_call(call, world, snapshot, large, NULL));
    }
    assert_holds(snapshot, large);
    play(world, 1, 2);
    abut_snapshot_destroy(snapshot);
    free_world(world);
    assert_int_equal(count.live_bytes, 0);
    return failed;
}

TEST(each_allocation_fails_in_turn) {
    buffer large = played_bytes(11, 60), smalls[] = {played_bytes(11, 4), played_bytes(0, 0)};
    for (int call = 0; call < CALL_COUNT; call++) {
        for (size_t i = 0; i < (call <= RESTORE ? COUNT(smalls) : 1); i++) {
            size_t nth = 1;
            while (fail_once(call, nth, smalls[i], large)) {
                nth++;
            }
            assert_true(nth > 1);
        }
    }
    allocation_count count = {.fail_at = 1};
    abut_error error = {0};
    assert_null(abut_snapshot_create(&(abut_snapshot_desc){.allocator = counting_allocator(&count)},
                                     &error));
    assert_int_equal(error.status, ABUT_OUT_OF_MEMORY);
    free(large.bytes);
    free(smalls[0].bytes);
    free(smalls[1].bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(mutated_bytes_with_a_right_checksum_are_refused_or_work),
        cmocka_unit_test(no_huge_number_in_a_crowd_gets_as_far_as_separation),
        cmocka_unit_test(each_allocation_fails_in_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
