// The digests chain every value through the tests' random generator, which serves as a hash.
#include "game.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BODIES = 24, MOST_LAYERS = 3, IDS = 6 };

abut_world *new_world(abut_world_desc desc) {
    desc.map = abut_map_create(&(abut_map_desc){.allocator = desc.allocator}, NULL);
    abut_world *world = abut_world_create(&desc, NULL);
    assert_non_null(world);
    return world;
}

void free_world(abut_world *world) {
    abut_map *map = abut_world_map(world);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

static bool chance(rng *random, int in) { return random_int(random, 1, in) == 1; }

static abut_shape any_shape(rng *random) {
    double size = random_int(random, 2, 4) * 2;
    abut_vec points[12] = {{0, 0}, {size, 0}, {size, 2}, {2, 2}, {2, size}, {0, size}};
    switch (random_int(random, 0, 6)) {
    case 0:
        return abut_circle(size / 2);
    case 1:
        return abut_pill(4, size);
    case 2:
        return abut_polygon(points, 6, NULL, NULL);
    case 3:
        for (int i = 0; i < 12; i++) {
            abut_vec direction = abut_turn(i / 2.0);
            points[i] = V(direction.x * size, direction.y * size);
        }
        return abut_hull(points, 12, NULL, NULL);
    default:
        return abut_box(size, 4);
    }
}

static abut_pose any_pose(rng *random) {
    abut_pose pose = {.mirror = chance(random, 4)};
    pose.at.x = random_int(random, 0, 30);
    pose.at.y = random_int(random, 0, 30);
    pose.turn = chance(random, 3) ? abut_turn(random_between(random, 0, 6)) : V(0, 0);
    return pose;
}

static abut_body any_body(const abut_world *world, rng *random) {
    abut_body body = abut_world_next(world, 0);
    for (int skip = random_int(random, 0, (int)abut_world_body_count(world) - 1); skip > 0;
         skip--) {
        body = abut_world_next(world, body);
    }
    return body;
}

static void edit_bodies(abut_world *world, rng *random) {
    abut_shape shape = any_shape(random);
    abut_body_desc desc = {.shape = &shape, .pose = any_pose(random)};
    uint64_t bits = desc.user = random_bits(random);
    desc.is_static = (bits & 7) == 0;
    desc.fast = (bits >> 3 & 3) == 0;
    desc.touch = bits >> 5 & 1;
    desc.sensor = (bits >> 6 & 7) == 0;
    desc.watch = bits >> 9 & 3;
    desc.category = bits >> 11 & 3;
    desc.ignore = bits >> 13 & bits >> 15 & 2;
    desc.weight = (double)(bits >> 17 & 3);
    size_t count = abut_world_body_count(world);
    abut_body body = count > 0 ? any_body(world, random) : 0;
    int action = count < 8 ? 0 : random_int(random, count < MOST_BODIES ? 0 : 2, 8);
    if (action < 2) {
        assert_true(abut_world_add(world, &desc, NULL));
    } else if (action == 2) {
        assert_ok(abut_world_remove(world, body, NULL));
    } else if (action == 3) {
        assert_ok(abut_world_set(world, body, &desc, NULL));
    } else if (action == 4) {
        abut_hitbox hitbox = {&shape, desc.category, desc.ignore, desc.sensor, .off = desc.fast};
        assert_ok(abut_world_get(world, body, &desc, NULL));
        uint32_t index =
            (uint32_t)random_int(random, desc.hitbox_count > 1, (int)desc.hitbox_count);
        assert_ok(abut_world_set_hitbox(world, body, index, &hitbox, NULL));
    } else if (action == 5) {
        assert_ok(abut_world_teleport(world, body, desc.pose, NULL));
    } else {
        assert_ok(abut_world_set_pose(world, body, desc.pose, NULL));
    }
    abut_shape_release(&shape);
}

static void add_layer(abut_map *map, rng *random) {
    const abut_layer_desc layers[] = {{.cell_size = {8, 8}},
                                      {.cell_size = {8, 8},
                                       .offset = {-20, -20},
                                       .width = GAME_CELLS,
                                       .height = GAME_CELLS,
                                       .max_id = IDS,
                                       .solid_beyond = ABUT_LEFT},
                                      {.cell_size = {8, 8},
                                       .basis_y = {0, 6},
                                       .stagger = ABUT_STAGGER_ODD_ROWS,
                                       .hex_turns = true}};
    assert_true(abut_map_add_layer(map, &layers[random_int(random, 0, 2)], NULL));
}

static void define_tile(abut_map *map, abut_layer layer, rng *random) {
    abut_shape shape = any_shape(random);
    const abut_tile_desc tiles[] = {
        {.slope = {0, 8}, .user = 7}, {.passable = true, .category = 2},
        {.shapeless = true},          {.size = {8, 24}, .shift = {1, 0}},
        {.faces_off = ABUT_BOTTOM},   {.shapes = &shape, .shape_count = 1}};
    uint32_t id = (uint32_t)random_int(random, 1, IDS - 1);
    assert_ok(
        abut_map_define_tiles(map, layer, id, id + 1, &tiles[random_int(random, 0, 5)], NULL));
    abut_shape_release(&shape);
}

static void set_cell(abut_map *map, abut_layer layer, int first, rng *random) {
    bool near = chance(random, 2);
    abut_cell cell;
    cell.x = near ? random_int(random, 0, 6) : first + random_int(random, 0, GAME_CELLS - 1);
    cell.y = near ? random_int(random, 0, 6) : first + random_int(random, 0, GAME_CELLS - 1);
    uint32_t value = (uint32_t)random_int(random, 0, IDS);
    value |= (uint32_t)random_bits(random) &
             (ABUT_CELL_FLIP_X | ABUT_CELL_FLIP_DIAGONAL | ABUT_CELL_SOLID);
    assert_ok(abut_map_set_cell(map, layer, cell, value, NULL));
}

void edit_map(abut_map *map, rng *random) {
    abut_layer layers[MOST_LAYERS + 1] = {abut_map_next_layer(map, 0)};
    int count = 0;
    for (; layers[count] && count < MOST_LAYERS; count++) {
        layers[count + 1] = abut_map_next_layer(map, layers[count]);
    }
    int action = random_int(random, 0, 39);
    if (count == 0 || (action < 3 && count < MOST_LAYERS)) {
        add_layer(map, random);
        return;
    }
    abut_layer layer = layers[random_int(random, 0, count - 1)];
    int first = abut_map_layer_info(map, layer).desc.width ? 0 : -GAME_SHIFT;
    uint32_t id = (uint32_t)random_int(random, 1, IDS);
    if (action == 3) {
        assert_ok(abut_map_remove_layer(map, layer, NULL));
    } else if (action == 4) {
        assert_ok(
            abut_map_set_cells(map, layer, (abut_cell_range){first, first, 60, 40}, NULL, NULL));
    } else if (action == 5) {
        assert_ok(abut_map_set_solid_except(map, layer, &id, 1, NULL));
    } else if (action == 6) {
        assert_ok(abut_map_set_solid(map, layer, id, id, chance(random, 2), NULL));
    } else if (action < 12) {
        define_tile(map, layer, random);
    } else {
        set_cell(map, layer, first, random);
    }
}

static void note(uint64_t *digest, uint64_t value) {
    *digest = random_bits(&(rng){*digest ^ value});
}

static void note_numbers(uint64_t *digest, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        note(digest, bits);
    }
}

static void note_words(uint64_t *digest, const uint64_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        note(digest, words[i]);
    }
}

#define NUMBERS(...) note_numbers(digest, (double[]){__VA_ARGS__}, COUNT(((double[]){__VA_ARGS__})))
#define WORDS(...) note_words(digest, (uint64_t[]){__VA_ARGS__}, COUNT(((uint64_t[]){__VA_ARGS__})))

static void note_piece(uint64_t *digest, abut_piece piece) {
    NUMBERS(piece.radius, piece.part);
    for (size_t i = 0; i < piece.count; i++) {
        NUMBERS(piece.vertices[i].x, piece.vertices[i].y);
    }
}

static void note_tile(uint64_t *digest, abut_tile_ref tile) {
    WORDS(tile.layer, (uint64_t)tile.cell.x, (uint64_t)tile.cell.y, tile.id, tile.category,
          tile.part, tile.user);
}

static void note_results(uint64_t *digest, const abut_world *world) {
    size_t count = 0;
    const abut_body_contact *c = abut_world_contacts(world, &count);
    for (; count > 0; count--, c++) {
        const abut_contact *k = &c->contact;
        WORDS(c->a, c->b, c->hitbox_a, c->hitbox_b, c->sensor, c->swept, k->hit, k->buried,
              k->point_count, k->part_a, k->part_b);
        NUMBERS(c->t, k->normal.x, k->normal.y, k->depth, k->push.x, k->push.y, k->points[0].x,
                k->points[0].y, k->points[1].x, k->points[1].y);
    }
    const abut_tile_contact *t = abut_world_tile_contacts(world, &count);
    for (; count > 0; count--, t++) {
        WORDS(t->body, t->category, t->hitbox, t->overlap, t->swept);
        note_tile(digest, t->tile);
    }
    for (abut_event e = {0}; abut_world_next_event(world, &e);) {
        WORDS(e.begin, e.sensor, e.hitbox_a, e.hitbox_b, e.a, e.b, e.index);
        WORDS(e.category_a, e.category_b, e.user_a, e.user_b);
    }
}

static void note_body(uint64_t *digest, const abut_world *world, abut_body body) {
    abut_body_desc d;
    assert_ok(abut_world_get(world, body, &d, NULL));
    WORDS(body, d.is_static, d.fast, d.touch, d.watch, d.user, d.pose.mirror);
    NUMBERS(d.pose.at.x, d.pose.at.y, d.pose.turn.x, d.pose.turn.y, d.weight);
    for (uint32_t i = 0; i < d.hitbox_count; i++) {
        abut_hitbox hitbox;
        assert_ok(abut_world_get_hitbox(world, body, i, &hitbox, NULL));
        WORDS(hitbox.category, hitbox.ignore, hitbox.sensor, hitbox.off);
        for (size_t k = 0; k < abut_shape_piece_count(hitbox.shape); k++) {
            note_piece(digest, abut_shape_piece(hitbox.shape, k));
        }
    }
}

static bool note_map_piece(void *digest, const abut_map_piece *piece) {
    note_piece(digest, piece->piece);
    note_tile(digest, piece->tile);
    WORDS(piece->faces_off, piece->solid);
    return true;
}

static void note_queries(uint64_t *digest, const abut_world *world) {
    for (int at = 0; at < 30; at += 8) {
        abut_found found[MOST_BODIES];
        abut_listed listed = abut_world_in_rect(world, (abut_bounds){{at, 0}, {at + 4, 30}}, found,
                                                COUNT(found), NULL);
        for (size_t i = 0; i < listed.count; i++) {
            WORDS(found[i].body, found[i].hitbox, found[i].tile.id);
        }
        abut_world_hit hit = abut_world_ray(world, V(-10, at), V(60, 5), NULL);
        if (hit.hit) {
            WORDS(hit.found.body, hit.found.tile.id);
            NUMBERS(hit.t, hit.normal.x, hit.normal.y);
        }
    }
}

uint64_t observe(const abut_world *world) {
    uint64_t sum = 0, *digest = &sum;
    for (abut_body body = 0; (body = abut_world_next(world, body)) != 0;) {
        note_body(digest, world, body);
    }
    note_results(digest, world);
    note_queries(digest, world);
    const abut_map *map = abut_world_map(world);
    for (abut_layer layer = 0; (layer = abut_map_next_layer(map, layer)) != 0;) {
        abut_layer_info info = abut_map_layer_info(map, layer);
        WORDS(layer, info.cell_count, info.solid_count, info.desc.max_id, info.desc.solid_beyond);
        assert_ok(abut_map_pieces(map, (abut_bounds){{-1000, -1000}, {1000, 1000}},
                                  &(abut_map_query){.filter.sense = UINT32_MAX, .layer = layer},
                                  note_map_piece, digest));
    }
    return sum;
}

uint64_t play(abut_world *world, uint64_t seed, int frames) {
    rng random = {seed};
    uint64_t digest = 0;
    for (int frame = 0; frame < frames; frame++) {
        assert_ok(abut_world_step(world, NULL));
        note_results(&digest, world);
        if (chance(&random, 4)) {
            assert_ok(abut_world_separate(world, NULL));
        }
        for (int i = random_int(&random, 0, 4); i > 0; i--) {
            edit_bodies(world, &random);
            if (abut_world_map(world)) {
                edit_map(abut_world_map(world), &random);
            }
        }
    }
    return digest;
}

abut_snapshot *snapshot_of(const abut_world *world) {
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    assert_ok(abut_world_save(world, snapshot, NULL));
    return snapshot;
}

buffer bytes_of(const abut_snapshot *snapshot) {
    buffer written = {0};
    assert_ok(abut_snapshot_write(snapshot, NULL, 0, &written.size, NULL));
    written.bytes = malloc(written.size);
    assert_ok(abut_snapshot_write(snapshot, written.bytes, written.size, NULL, NULL));
    return written;
}

void assert_holds(const abut_snapshot *snapshot, buffer expected) {
    buffer now = bytes_of(snapshot);
    assert_int_equal(now.size, expected.size);
    assert_memory_equal(now.bytes, expected.bytes, now.size);
    free(now.bytes);
}
