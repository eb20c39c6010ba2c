// The first promises of tiles.h, world.h, world_query.h, mover.h, snapshot.h and draw.h, with
// worked answers. Each test starts with an empty world round this map of 16-pixel cells:
//
//   . . . . . . . .     # rock   - plank   H ladder
//   . - . . H . . #
//   # # # # # # # #
#include "support/check.h"

enum { ROCK = 1, PLANK, LADDER };                   // Tile ids.
enum { RUNGS = 2, HERO = 4, CRATE = 8, COIN = 16 }; // Categories.

static const abut_move_desc gravity = {.up = {0, -1}};
static abut_map *map;
static abut_layer layer;
static abut_world *world;
static abut_shape box;

static int build(void **state) {
    (void)state;
    const uint32_t cells[] = {0, 0, 0, 0, 0, 0, 0, 0, //
                              0, 2, 0, 0, 3, 0, 0, 1, //
                              1, 1, 1, 1, 1, 1, 1, 1};
    map = abut_map_create(NULL, NULL);
    abut_layer_desc grid = {.cell_size = {16, 16}, .width = 8, .height = 3, .cells = cells};
    layer = abut_map_add_layer(map, &grid, NULL);
    abut_tile_desc plank = {.gaps.bottom = 12, .faces_off = ABUT_PLANK, .user = 5};
    abut_tile_desc ladder = {.category = RUNGS, .passable = true};
    assert_ok(abut_map_define_tiles(map, layer, PLANK, PLANK, &plank, NULL));
    assert_ok(abut_map_define_tiles(map, layer, LADDER, LADDER, &ladder, NULL));
    world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    box = abut_box(8, 8);
    return world == NULL;
}

static int destroy(void **state) {
    (void)state;
    abut_world_destroy(world);
    abut_map_destroy(map);
    return 0;
}

static abut_body add(double x, double y, abut_body_desc desc) {
    desc.shape = &box;
    desc.pose = abut_at(x, y);
    return abut_world_add(world, &desc, NULL);
}

TEST(editing_a_map) {
    assert_int_equal(abut_map_next_layer(map, 0), 1);
    abut_layer_info info = abut_map_layer_info(map, layer);
    assert_true(info.cell_count == 11 && info.solid_count == 10 && info.range.width == 8);
    assert_vec(info.bounds.max, 128, 48);
    uint64_t before = abut_map_revision(map);
    assert_ok(abut_map_set_cell(map, layer, (abut_cell){2, 0}, ROCK | ABUT_CELL_FLIP_X, NULL));
    abut_change change;
    assert_int_equal(abut_map_changes(map, before, &change, 1).count, 1);
    assert_true(change.layer == layer && change.bounds.min.x <= 32 && change.bounds.max.x >= 48);
    abut_tile tile = abut_map_tile(map, layer, (abut_cell){2, 0});
    assert_true(tile.id == ROCK && tile.value == 0x80000001U && tile.faces == ABUT_ALL_SIDES);
    assert_ok(abut_map_set_cells(map, layer, (abut_cell_range){0, 2, 8, 1}, NULL, NULL));
    assert_ok(abut_map_set_solid(map, layer, ROCK, ROCK, false, NULL));
    assert_int_equal(abut_map_layer_info(map, layer).solid_count, 1);
    assert_ok(abut_map_set_solid_except(map, layer, (uint32_t[]){PLANK}, 1, NULL));
    assert_int_equal(abut_map_layer_info(map, layer).solid_count, 3);
    assert_ok(abut_map_remove_layer(map, layer, NULL));
    assert_int_equal(abut_map_layer_info(map, layer).status, ABUT_STALE_HANDLE);
}

TEST(listing_tiles) {
    assert_vec(abut_map_to_cells(map, layer, V(24, 4)), 1.5, 0.25);
    assert_vec(abut_map_to_world(map, layer, V(1.5, 0.25)), 24, 4);
    abut_tile tile = abut_map_tile_at(map, layer, V(16, 16)), tiles[8];
    assert_true(tile.id == PLANK && tile.one_way && tile.solid && tile.user == 5);
    assert_vec(tile.bounds.max, 32, 20);
    abut_list_desc solid = {.keep = ABUT_KEEP_SOLID}, used = {.keep = ABUT_KEEP_NOT_EMPTY};
    abut_bounds corner = {{0, 0}, {32, 32}};
    assert_int_equal(abut_map_tiles_in_rect(map, layer, corner, tiles, 8, NULL).count, 4);
    abut_cell_range row = {0, 1, 8, 1};
    assert_int_equal(abut_map_tiles_in_range(map, layer, row, tiles, 8, &solid).count, 2);
    assert_int_equal(
        abut_map_tiles_on_line(map, layer, V(0, 24), V(127, 24), tiles, 8, &used).count, 3);
    assert_int_equal(abut_map_tiles_under(map, layer, &box, abut_at(72, 24), tiles, 8, NULL).count,
                     1);
    assert_true(tiles[0].cell.x == 4 && tiles[0].category == RUNGS);
}

static bool sum_ids(void *context, const abut_map_piece *piece) {
    *(uint32_t *)context += piece->tile.id;
    return true;
}

static void sum_floor(void *context, const abut_face *face) {
    *(double *)context += face->normal.y == -1 && !face->one_way ? face->to.x - face->from.x : 0;
}

TEST(asking_a_map) {
    abut_map_query climbing = {.filter.sense = RUNGS};
    assert_false(abut_map_overlap(map, &box, abut_at(72, 24), NULL).hit);
    assert_true(abut_map_overlap(map, &box, abut_at(72, 24), &climbing).hit);
    abut_map_contact sunk = abut_map_collide(map, &box, abut_at(40, 30), NULL);
    assert_vec(sunk.contact.push, 0, -2);
    assert_int_equal(sunk.tile.cell.x, 2);
    assert_exact(abut_map_cast(map, &box, abut_at(40, 12), V(0, 64), NULL).t, 0.25);
    assert_vec(abut_map_ray(map, V(24, 0), V(0, 64), NULL).point, 24, 16);
    assert_false(abut_map_ray_any(map, V(24, 30), V(0, -64), NULL).hit);
    uint32_t ids = 0;
    assert_ok(abut_map_pieces(map, (abut_bounds){{0, 0}, {128, 30}}, &climbing, sum_ids, &ids));
    assert_int_equal(ids, ROCK + PLANK + LADDER);
    double length = 0;
    assert_ok(abut_map_outline(map, NULL, NULL, sum_floor, &length));
    assert_exact(length, 128);
}

TEST(bodies) {
    abut_body hero = add(0, 0, (abut_body_desc){.category = HERO, .user = 7});
    assert_true(abut_world_map(world) == map && abut_world_next(world, 0) == hero);
    abut_body_desc desc;
    assert_ok(abut_world_get(world, hero, &desc, NULL));
    assert_true(desc.category == HERO && desc.weight == 1 && desc.user == 7);
    desc.user = 8;
    assert_ok(abut_world_set(world, hero, &desc, NULL));
    assert_int_equal(abut_world_user(world, hero), 8);
    abut_hitbox blade = {.shape = &box, .sensor = true};
    assert_ok(abut_world_set_hitbox(world, hero, 1, &blade, NULL));
    assert_ok(abut_world_switch_hitbox(world, hero, 1, false, NULL));
    assert_ok(abut_world_get_hitbox(world, hero, 1, &blade, NULL));
    assert_true(blade.sensor && blade.off && blade.category == 1);
    assert_ok(abut_world_set_pose(world, hero, abut_at(1, 2), NULL));
    assert_vec(abut_world_pose(world, hero).at, 1, 2);
    abut_vec at;
    assert_ok(abut_world_teleport(world, hero, abut_at(3, 4), NULL));
    assert_ok(abut_world_get_positions(world, &hero, &at, 0, 1, NULL));
    assert_vec(at, 3, 4);
    assert_ok(abut_world_set_positions(world, &hero, &V(5, 6), 0, 1, NULL));
    assert_vec(abut_world_pose(world, hero).at, 5, 6);
    assert_ok(abut_world_remove(world, hero, NULL));
    assert_int_equal(abut_world_body_count(world), 0);
    assert_int_equal(abut_world_remove(world, hero, NULL), ABUT_STALE_HANDLE);
    assert_true(isnan(abut_world_pose(world, hero).at.x));
}

TEST(a_step) {
    abut_body hero = add(72, 24, (abut_body_desc){.category = HERO, .watch = RUNGS, .user = 7});
    abut_body crate = add(76, 24, (abut_body_desc){.category = CRATE, .weight = 3, .user = 8});
    assert_ok(abut_world_step(world, NULL));
    size_t count = 0;
    const abut_body_contact *met = abut_world_contacts(world, &count);
    assert_true(count == 1 && met->a == hero && met->b == crate && met->contact.depth == 4);
    const abut_tile_contact *on = abut_world_tile_contacts(world, &count);
    assert_true(count == 1 && on->body == hero && on->overlap && on->tile.id == LADDER);
    abut_event event = {0};
    assert_true(abut_world_next_event(world, &event) && event.begin && event.b == crate);
    assert_true(event.user_a == 7 && event.user_b == 8);
    assert_true(event.category_a == HERO && event.category_b == CRATE);
    assert_true(abut_world_next_event(world, &event) && !event.b && event.category_b == RUNGS);
    assert_false(abut_world_next_event(world, &event));
    abut_stats stats = abut_world_stats(world);
    assert_true(stats.bodies == 2 && stats.contacts == 1 && stats.tile_contacts == 1);
    assert_ok(abut_world_separate(world, NULL));
    assert_vec_near(abut_world_pose(world, hero).at, 69, 24, 1e-6);
    assert_vec_near(abut_world_pose(world, crate).at, 77, 24, 1e-6);
}

TEST(asking_a_world) {
    abut_body crate = add(40, 12, (abut_body_desc){.user = 8});
    abut_found found[4];
    assert_int_equal(abut_world_at_point(world, V(44, 12), found, 4, NULL).count, 1);
    assert_true(found[0].body == crate && found[0].user == 8);
    assert_int_equal(
        abut_world_in_rect(world, (abut_bounds){{36, 0}, {44, 40}}, found, 4, NULL).count, 2);
    assert_true(found[0].tile.id == ROCK && found[1].body == crate);
    assert_int_equal(abut_world_under(world, &box, abut_at(48, 12), found, 4, NULL).count, 0);
    abut_nearest nearest = abut_world_nearest(world, &box, abut_at(51, 12), INFINITY, NULL);
    assert_true(nearest.distance == 3 && nearest.found.body == crate);
    abut_world_query past = {.ignore_bodies = &crate, .ignore_body_count = 1};
    abut_world_query no_map = {.skip_map = true};
    abut_world_hit hits[4];
    abut_pose above = abut_at(40, -4);
    assert_exact(abut_world_cast(world, &box, above, V(0, 64), NULL).t, 0.125);
    assert_false(abut_world_cast_any(world, &box, above, V(0, 32), &past).hit);
    assert_int_equal(abut_world_cast_all(world, &box, above, V(0, 64), hits, 4, NULL).count, 2);
    assert_exact(hits[1].t, 0.5);
    assert_vec(abut_world_ray(world, V(40, 0), V(0, 64), &past).point, 40, 32);
    assert_false(abut_world_ray_any(world, V(8, 0), V(0, 64), &no_map).hit);
    assert_int_equal(abut_world_ray_all(world, V(40, 0), V(0, 64), hits, 4, NULL).count, 2);
    assert_vec(hits[0].point, 40, 8);
}

TEST(moving_shapes) {
    abut_move_result moved = abut_map_move(map, &box, abut_at(88, 20), V(64, 64), &gravity);
    assert_vec(moved.position, 108, 28);
    assert_true(moved.on_ground && moved.on_right_wall && !moved.on_left_wall);
    assert_vec(moved.ground.normal, 0, -1);
    assert_int_equal(moved.wall.found.tile.cell.x, 7);
    abut_move_desc dropping = {.up = {0, -1}, .drop = ABUT_DROP_ALL};
    assert_vec(abut_move(world, &box, abut_at(24, 0), V(0, 64), &gravity).position, 24, 12);
    assert_vec(abut_move(world, &box, abut_at(24, 0), V(0, 64), &dropping).position, 24, 28);
    moved = abut_move(world, &box, abut_at(0, 0), V(2.25, 0), &(abut_move_desc){.pixel = 1});
    assert_true(moved.position.x == 2 && moved.remainder.x == 0.25);
    abut_vec at[] = {{40, 20}, {88, 0}};
    const abut_vec deltas[] = {{0, 16}, {1, 2}};
    abut_move_desc bouncing = {.response = ABUT_BOUNCE};
    assert_ok(abut_map_move_batch(map, &box, at, deltas, 0, 2, NULL, &bouncing));
    assert_vec(at[0], 40, 20);
    assert_vec(at[1], 89, 2);
}

TEST(moving_bodies) {
    abut_body hero = add(0, -20, (abut_body_desc){.category = HERO});
    abut_body coin = add(16, -20, (abut_body_desc){.category = COIN, .sensor = true});
    abut_body crate = add(32, -20, (abut_body_desc){.category = CRATE});
    abut_move_hit hits[4];
    abut_move_desc pushing = {.push = CRATE, .hits = hits, .hit_capacity = 4};
    assert_vec(abut_move_body(world, hero, V(32, 0), &pushing).position, 32, -20);
    assert_true(hits[0].found.body == coin && hits[0].response == ABUT_CROSS && hits[0].t == 0.25);
    assert_true(hits[1].found.body == crate && hits[1].response == ABUT_PUSH);
    assert_vec(abut_world_pose(world, crate).at, 40, -20);
    abut_move_desc ghostly = {.skip_bodies = true};
    assert_ok(abut_move_bodies(world, &hero, &V(32, 0), 0, 1, NULL, &ghostly));
    assert_vec(abut_world_pose(world, hero).at, 64, -20);

    abut_body lift = add(64, -12, (abut_body_desc){.is_static = true});
    abut_passenger rider;
    abut_platform_result lifted = abut_move_platform(world, lift, V(2, -3), &rider, 1, &gravity);
    assert_true(lifted.count == 1 && rider.body == hero && rider.rides && !rider.crushed);
    assert_vec(rider.position, 66, -23);
}

TEST(reshaping_and_probes) {
    abut_shape tall = abut_box(8, 16);
    abut_reshape_result stood = abut_reshape(world, &box, &tall, abut_at(104, 28), V(0, 1), NULL);
    assert_false(stood.blocked);
    assert_vec(stood.position, 104, 24);
    abut_body hero = add(104, 28, (abut_body_desc){0});
    stood = abut_reshape_body(world, hero, &tall, V(0, 0), false, NULL);
    assert_true(stood.blocked && stood.blocker.tile.id == ROCK);
    abut_prober from = {.body = hero};
    assert_exact(abut_probe_wall(world, from, V(8, 0), &gravity).distance, 4);
    abut_probe_result ledge = abut_probe_ledge(world, from, V(8, 0), 20, &gravity);
    assert_true(ledge.hit && ledge.height == 16);
    assert_vec(ledge.point, 112, 16);
    from = (abut_prober){.shape = &box, .pose = abut_at(70, 28)};
    assert_vec(abut_probe_ladder(world, from, RUNGS, &gravity).position, 72, 28);
}

TEST(rolling_back) {
    abut_body hero = add(1, 2, (abut_body_desc){0});
    uint64_t hash = abut_world_hash(world);
    abut_snapshot *saved = abut_snapshot_create(NULL, NULL),
                  *sent = abut_snapshot_create(NULL, NULL);
    assert_ok(abut_world_save(world, saved, NULL));
    static uint8_t bytes[1 << 16];
    size_t size = 0;
    assert_ok(abut_snapshot_write(saved, bytes, sizeof bytes, &size, NULL));
    assert_int_equal(abut_snapshot_read(sent, bytes, size - 1, NULL), ABUT_BAD_DATA);
    assert_ok(abut_snapshot_read(sent, bytes, size, NULL));
    assert_ok(abut_world_remove(world, hero, NULL));
    assert_int_not_equal(abut_world_hash(world), hash);
    assert_ok(abut_world_restore(world, sent, NULL));
    assert_int_equal(abut_world_hash(world), hash);
    assert_vec(abut_world_pose(world, hero).at, 1, 2);
    abut_snapshot_destroy(saved);
    abut_snapshot_destroy(sent);
}

static uint32_t inks;

static void note_ink(void *context, abut_vec from, abut_vec to, abut_ink ink) {
    assert_true(isfinite(from.x + from.y + to.x + to.y));
    *(uint32_t *)context |= (uint32_t)ink;
}

static void assert_drew(abut_status status, uint32_t want) {
    assert_ok(status);
    assert_int_equal(inks & 255, want);
    inks = 0;
}

TEST(drawing) {
    abut_canvas canvas = {.line = note_ink, .context = &inks};
    abut_pose a = abut_at(0, 0), b = abut_at(4, 0);
    abut_contact contact = abut_collide(&box, a, &box, b);
    assert_drew(abut_draw_shape(&canvas, &box, a, ABUT_INK_SENSED), ABUT_INK_SENSED);
    assert_drew(abut_draw_contact(&canvas, &contact), ABUT_INK_CONTACT);
    assert_drew(abut_draw_pair(&canvas, &box, a, &box, b), ABUT_INK_OVERLAP | ABUT_INK_CONTACT);
    canvas.hide = ABUT_INK_SOLID | ABUT_INK_ONE_WAY | ABUT_INK_ONE_WAY_FACE;
    assert_drew(abut_draw_map(&canvas, map, NULL), ABUT_INK_FACE);
    add(0, 0, (abut_body_desc){0});
    assert_drew(abut_draw_world(&canvas, world), ABUT_INK_FACE | ABUT_INK_SHAPE);
    uint32_t red = abut_ink_color(ABUT_INK_OVERLAP);
    assert_true(red >> 16 > (red >> 8 & 255) && red >> 16 > (red & 255));
}

#define IN_THE_WORLD(test) cmocka_unit_test_setup_teardown(test, build, destroy)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_THE_WORLD(editing_a_map),
        IN_THE_WORLD(listing_tiles),
        IN_THE_WORLD(asking_a_map),
        IN_THE_WORLD(bodies),
        IN_THE_WORLD(a_step),
        IN_THE_WORLD(asking_a_world),
        IN_THE_WORLD(moving_shapes),
        IN_THE_WORLD(moving_bodies),
        IN_THE_WORLD(reshaping_and_probes),
        IN_THE_WORLD(rolling_back),
        IN_THE_WORLD(drawing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
