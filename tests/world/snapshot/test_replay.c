// A restored world equals the saved world, and the same calls then give the same results.
#include "common/counting_allocator.h"
#include "game.h"

static void assert_replays(abut_world *world, const abut_snapshot *snapshot, uint64_t seed,
                           const uint64_t expected[5]) {
    assert_ok(abut_world_restore(world, snapshot, NULL));
    assert_int_equal(observe(world), expected[0]);
    assert_int_equal(abut_world_hash(world), expected[1]);
    assert_int_equal(play(world, seed, 12), expected[2]);
    assert_int_equal(observe(world), expected[3]);
    assert_int_equal(abut_world_hash(world), expected[4]);
}

TEST(a_replay_gives_the_same_bits_in_any_world) {
    abut_tasks tasks;
    assert_ok(abut_tasks_create(&tasks, 2, NULL, NULL));
    abut_world *other = new_world((abut_world_desc){
        .simd = ABUT_SIMD_SCALAR, .broad = ABUT_BROAD_BRUTE_FORCE, .tasks = tasks});
    abut_snapshot *saved = abut_snapshot_create(NULL, NULL),
                  *read = abut_snapshot_create(NULL, NULL);
    uint64_t still = 0, tiles = 0;
    for (uint64_t seed = 0; seed < case_count(40); seed++) {
        abut_world *world = new_world((abut_world_desc){0});
        play(world, seed, (int)(seed % 40) * 2);
        still += abut_world_stats(world).still_contacts;
        tiles += abut_world_stats(world).tile_contacts;
        assert_ok(abut_world_save(world, saved, NULL));
        buffer written = bytes_of(saved);
        uint64_t expected[5] = {observe(world), abut_world_hash(world)};
        expected[2] = play(world, ~seed, 12);
        expected[3] = observe(world);
        expected[4] = abut_world_hash(world);
        assert_int_not_equal(expected[1], expected[4]);
        assert_replays(world, saved, ~seed, expected);
        free_world(world);
        assert_replays(other, saved, ~seed, expected);
        abut_error error = {0};
        abut_snapshot_read(read, written.bytes, written.size, &error);
        assert_string_equal(error.message, "");
        assert_replays(other, read, ~seed, expected);
        assert_holds(saved, written);
        assert_holds(read, written);
        free(written.bytes);
    }
    assert_true(still > 0 && tiles > 0);
    abut_snapshot_destroy(saved);
    abut_snapshot_destroy(read);
    free_world(other);
    abut_tasks_destroy(&tasks);
}

TEST(only_one_side_has_a_map) {
    abut_world *mapped = new_world((abut_world_desc){0}), *bare = abut_world_create(NULL, NULL);
    play(mapped, 1, 40);
    abut_snapshot *snapshot = snapshot_of(mapped);
    assert_ok(abut_world_restore(bare, snapshot, NULL));
    assert_null(abut_world_map(bare));
    assert_int_equal(abut_world_body_count(bare), abut_world_body_count(mapped));
    uint64_t hash = abut_world_hash(mapped), revision = abut_map_revision(abut_world_map(mapped));
    assert_ok(abut_world_save(bare, snapshot, NULL));
    assert_ok(abut_world_restore(mapped, snapshot, NULL));
    assert_int_equal(abut_world_hash(mapped), hash);
    assert_int_equal(abut_map_revision(abut_world_map(mapped)), revision);
    play(bare, 2, 3);
    assert_int_equal(abut_world_stats(bare).tile_contacts, 0);
    abut_snapshot_destroy(snapshot);
    snapshot = abut_snapshot_create(NULL, NULL);
    assert_ok(abut_world_restore(bare, snapshot, NULL));
    assert_int_equal(observe(bare), 0);
    abut_snapshot_destroy(snapshot);
    free_world(mapped);
    free_world(bare);
}

static bool is_reported(const abut_change *changes, size_t count, abut_tile tile) {
    for (size_t i = 0; i < count; i++) {
        abut_bounds b = changes[i].bounds;
        if ((changes[i].layer == 0 || changes[i].layer == tile.layer) &&
            b.min.x <= tile.bounds.min.x && b.min.y <= tile.bounds.min.y &&
            b.max.x >= tile.bounds.max.x && b.max.y >= tile.bounds.max.y) {
            return true;
        }
    }
    return false;
}

// Checks that each tile of `one` that differs in `other` lies in a reported region. Returns how
// many tiles differ.
static size_t check_reported(const abut_map *one, const abut_map *other, const abut_change *changes,
                             size_t count) {
    static abut_tile tiles[512];
    size_t differing = 0;
    for (abut_layer layer = 0; (layer = abut_map_next_layer(one, layer)) != 0;) {
        abut_listed listed =
            abut_map_tiles_in_range(one, layer, (abut_cell_range){-100, -100, 200, 200}, tiles,
                                    COUNT(tiles), &(abut_list_desc){.keep = ABUT_KEEP_NOT_EMPTY});
        for (size_t i = 0; i < listed.count; i++) {
            abut_tile a = tiles[i], b = abut_map_tile(other, layer, a.cell);
            if (a.value != b.value || a.solid != b.solid || a.category != b.category ||
                a.one_way != b.one_way || a.bounds.min.x != b.bounds.min.x ||
                a.bounds.min.y != b.bounds.min.y) {
                differing++;
                assert_true(is_reported(changes, count, a));
            }
        }
    }
    return differing;
}

TEST(a_restore_reports_what_it_changed) {
    abut_world *world = new_world((abut_world_desc){0}), *seen = new_world((abut_world_desc){0});
    abut_map *map = abut_world_map(world);
    enum { PAST_COUNT = 4 };
    abut_snapshot *past[PAST_COUNT], *now = snapshot_of(world);
    for (size_t i = 0; i < PAST_COUNT; i++) {
        past[i] = snapshot_of(world);
    }
    rng random = {5};
    size_t differing = 0;
    for (size_t round = 0; round < case_count(600); round++) {
        uint64_t since = abut_map_revision(map);
        assert_ok(abut_world_save(world, now, NULL));
        assert_ok(abut_world_restore(seen, now, NULL));
        for (int i = random_int(&random, 1, 12); i > 0; i--) {
            uint64_t before = abut_map_revision(map);
            int action = random_int(&random, 0, 11);
            if (action < PAST_COUNT) {
                assert_ok(abut_world_save(world, past[action], NULL));
            } else if (action == PAST_COUNT) {
                assert_ok(abut_world_restore(world, past[random_int(&random, 0, 3)], NULL));
            } else {
                edit_map(map, &random);
            }
            assert_true(abut_map_revision(map) >= before);
        }
        abut_change changes[128];
        abut_listed listed = abut_map_changes(map, since, changes, COUNT(changes));
        differing += check_reported(map, abut_world_map(seen), changes, listed.count) +
                     check_reported(abut_world_map(seen), map, changes, listed.count);
    }
    assert_true(differing > 500);
    for (size_t i = 0; i < PAST_COUNT; i++) {
        abut_snapshot_destroy(past[i]);
    }
    abut_snapshot_destroy(now);
    free_world(world);
    free_world(seen);
}

TEST(an_unchanged_map_is_shared_and_an_edit_copies_one_chunk) {
    allocation_count count = {0};
    abut_allocator allocator = counting_allocator(&count);
    abut_world *world = new_world((abut_world_desc){.allocator = allocator});
    abut_map *map = abut_world_map(world);
    size_t empty = count.live_bytes;
    static uint32_t cells[1024 * 1024];
    for (size_t i = 0; i < COUNT(cells); i++) {
        // A chunk whose cells are all equal would take almost no memory.
        cells[i] = 1 + (uint32_t)(i % 2);
    }
    abut_layer layer = abut_map_add_layer(
        map, &(abut_layer_desc){.cell_size = {8, 8}, .width = 1024, .height = 1024, .cells = cells},
        NULL);
    size_t full = count.live_bytes;
    assert_true(full - empty <= COUNT(cells) * 9 / 2);
    abut_snapshot *snapshot =
        abut_snapshot_create(&(abut_snapshot_desc){.allocator = allocator}, NULL);
    assert_ok(abut_world_save(world, snapshot, NULL));
    assert_true(count.live_bytes - full < full / 50);
    uint64_t revision = abut_map_revision(map);
    assert_ok(abut_world_restore(world, snapshot, NULL));
    assert_int_equal(abut_map_revision(map), revision);

    size_t calls = count.calls;
    assert_ok(abut_map_set_cell(map, layer, (abut_cell){40, 70}, 0, NULL));
    assert_ok(abut_map_set_cell(map, layer, (abut_cell){41, 70}, 0, NULL));
    revision = abut_map_revision(map);
    assert_ok(abut_world_restore(world, snapshot, NULL));
    assert_ok(abut_world_save(world, snapshot, NULL));
    assert_int_equal(count.calls, calls + 1);
    assert_int_equal(abut_map_tile(map, layer, (abut_cell){40, 70}).id, 1);
    abut_change changes[2];
    assert_int_equal(abut_map_changes(map, revision, changes, 2).count, 1);
    assert_memory_equal(&changes[0].range, (&(abut_cell_range){32, 64, 32, 32}),
                        sizeof changes[0].range);

    // Chunks that were read from bytes are not shared with the map. They are equal to its chunks,
    // so restoring them must not count as a change.
    buffer written = bytes_of(snapshot);
    revision = abut_map_revision(map);
    assert_ok(abut_snapshot_read(snapshot, written.bytes, written.size, NULL));
    assert_ok(abut_world_restore(world, snapshot, NULL));
    assert_int_equal(abut_map_revision(map), revision);
    free(written.bytes);
    abut_snapshot_destroy(snapshot);
    free_world(world);
    assert_int_equal(count.live_bytes, 0);
}

TEST(the_hash_follows_state_and_not_history) {
    abut_shape box = abut_box(4, 4), ball = abut_circle(2);
    abut_world *worlds[2];
    abut_body body = 0;
    for (int i = 0; i < 2; i++) {
        worlds[i] = new_world((abut_world_desc){0});
        abut_map_add_layer(abut_world_map(worlds[i]), &(abut_layer_desc){.cell_size = {8, 8}},
                           NULL);
        abut_map_set_cell(abut_world_map(worlds[i]), 1, (abut_cell){0, 0}, 1, NULL);
        body = abut_world_add(worlds[i], &(abut_body_desc){.shape = i ? &ball : &box}, NULL);
    }
    abut_world *world = worlds[1];
    abut_map *map = abut_world_map(world);
    uint64_t hash = abut_world_hash(worlds[0]);
    assert_int_not_equal(abut_world_hash(world), hash);
    abut_world_set(world, body, &(abut_body_desc){.shape = &box}, NULL);
    assert_int_equal(abut_world_hash(world), hash);
    abut_world_set_pose(world, body, abut_at(0x1p-60, 0), NULL);
    assert_int_not_equal(abut_world_hash(world), hash);
    abut_world_set_pose(world, body, abut_at(0, 0), NULL);
    for (int32_t x = 1; x < 200; x += 100) {
        abut_map_set_cell(map, 1, (abut_cell){x, 0}, 1, NULL);
        assert_int_not_equal(abut_world_hash(world), hash);
        abut_map_set_cell(map, 1, (abut_cell){x, 0}, 0, NULL);
        assert_int_equal(abut_world_hash(world), hash);
    }
    abut_map_define_tiles(map, 1, 2, 3, &(abut_tile_desc){.size = {8, 40}, .category = 4}, NULL);
    assert_int_not_equal(abut_world_hash(world), hash);
    abut_map_define_tiles(map, 1, 2, 3, NULL, NULL);
    assert_int_equal(abut_world_hash(world), hash);
    free_world(worlds[0]);
    free_world(worlds[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_gives_the_same_bits_in_any_world),
        cmocka_unit_test(only_one_side_has_a_map),
        cmocka_unit_test(a_restore_reports_what_it_changed),
        cmocka_unit_test(an_unchanged_map_is_shared_and_an_edit_copies_one_chunk),
        cmocka_unit_test(the_hash_follows_state_and_not_history)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
