// The shortcuts must give the very bits that the general route does.
#include "common/random.h"
#include "mover/journey.h"
#include "mover/shortcut.h"
#include "support/check.h"
#include "tiles/map_solids.h"
#include "tiles/slide.h"

#include <string.h>

enum { SIDE = 14, MOVES = 150, HIT_ROOM = 6 };
enum { ROCK = 1, ICE, RAMP, PLANK };

#define PICK(random, ...)                                                                          \
    ((const double[]){                                                                             \
        __VA_ARGS__}[random_int(random, 0, (int)COUNT(((double[]){__VA_ARGS__})) - 1)])

// Random cells, a box that suits them, and the options of its moves.
typedef struct room {
    rng random;
    abut_world *world;
    abut_map *map;
    abut_layer_desc layer;
    abut_cell first;
    abut_shape shape;
    abut_move_desc desc;
} room;

static bool one_in(rng *random, int count) { return random_int(random, 1, count) == 1; }

static void add_cells(room *self, double rock, bool odd_tiles) {
    abut_layer layer = abut_map_add_layer(self->map, &self->layer, NULL);
    const abut_tile_desc tiles[] = {{.category = 2, .user = 7},
                                    {.slope = {0, self->layer.cell_size.y}},
                                    {.faces_off = ABUT_PLANK}};
    for (uint32_t i = 0; i < COUNT(tiles); i++) {
        assert_ok(abut_map_define_tiles(self->map, layer, ICE + i, ICE + i, &tiles[i], NULL));
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        int id = random_int(&self->random, ROCK, odd_tiles && i % 5 == 0 ? PLANK : ICE);
        abut_cell cell = {self->first.x + i % SIDE, self->first.y + i / SIDE};
        if (random_between(&self->random, 0, 1) < rock) {
            assert_ok(abut_map_set_cell(self->map, layer, cell, (uint32_t)id, NULL));
        }
    }
}

static room random_room(uint64_t seed) {
    room self = {.random = {seed}};
    rng *random = &self.random;
    abut_vec cell = {PICK(random, 1, 16, 16, 0.1, 7.3, 1e-6, 3e5), 0};
    cell.y = cell.x * PICK(random, 1, 1, 1, 0.5, 1.7);
    self.layer.cell_size = cell;
    self.layer.offset.x = cell.x * PICK(random, 0, 0, 0, 0.5, -0.37, 1000.1, -3e6, 1e9);
    self.layer.offset.y = cell.y * PICK(random, 0, 0, 0, 0.25, 12.7, -1e5);
    if (one_in(random, 8)) {
        self.layer.width = self.layer.height = SIDE;
        self.layer.solid_beyond = ABUT_ALL_SIDES;
    } else {
        self.first.x = (int32_t)PICK(random, 0, -7, -7, 25, 1000, -70000, 1048570, 3e7);
        self.first.y = (int32_t)PICK(random, 0, -7, -7, 25, -1000, 4e6);
    }
    self.map = abut_map_create(NULL, NULL);
    add_cells(&self, PICK(random, 0.05, 0.15, 0.3), one_in(random, 6));
    if (one_in(random, 6)) {
        add_cells(&self, 0.03, false);
    }
    self.world = abut_world_create(&(abut_world_desc){.map = self.map}, NULL);
    double width = cell.x * PICK(random, 0.75, 0.5, 1, 1, 2, 0.0625, 0.61, 1 + 1e-15, 1 - 1e-9);
    double height = cell.y * PICK(random, 0.75, 0.5, 1, 1, 2, 1.5, 0.33);
    double left = width * PICK(random, -0.5, -0.5, 0, -1, 3.3);
    self.shape = one_in(random, 20)
                     ? abut_pill(width, height)
                     : abut_rect(left, height * PICK(random, -0.5, 0, -1), width, height);
    self.desc.response =
        (abut_response)PICK(random, ABUT_SLIDE, ABUT_SLIDE, ABUT_STOP, ABUT_BOUNCE);
    self.desc.ignore = one_in(random, 12) ? 2 : 0;
    self.desc.stop = one_in(random, 20) ? 2 : 0;
    self.desc.up.y = one_in(random, 20) ? -1 : 0;
    self.desc.nudge = one_in(random, 20) ? width / 4 : 0;
    return self;
}

static void close_room(room *self) {
    abut_world_destroy(self->world);
    abut_map_destroy(self->map);
}

// Mostly nothing, and else a few roundings or about the resting band.
static double jitter(rng *random, double x, double size) {
    if (!one_in(random, 8)) {
        return x;
    }
    double scale = PICK(random, fabs(x) * 0x1p-52, size * 0x1p-50, size * 0x1p-23, size * 0x1p-19);
    return x + scale * random_int(random, -4, 4);
}

// A place on one axis, often with a side of the box on a line of the grid.
static double random_place(room *self, bool is_y, int32_t line) {
    rng *random = &self->random;
    double size = is_y ? self->layer.cell_size.y : self->layer.cell_size.x;
    abut_vec side = one_in(random, 2) ? self->shape.core.min : self->shape.core.max;
    double flush = (is_y ? self->layer.offset.y : self->layer.offset.x) + size * line -
                   (is_y ? side.y : side.x);
    double share = random_between(random, 0, 1);
    return jitter(random, flush + size * PICK(random, 0, 0, 0, 0.25, 0.5, share, share), size);
}

static abut_vec random_start(room *self) {
    double x = random_place(self, false, self->first.x + random_int(&self->random, 0, SIDE));
    return V(x, random_place(self, true, self->first.y + random_int(&self->random, 0, SIDE)));
}

static double random_step(room *self, bool is_y, double at) {
    rng *random = &self->random;
    double size = is_y ? self->layer.cell_size.y : self->layer.cell_size.x;
    if (one_in(random, 4)) {
        double cell = floor((at - (is_y ? self->layer.offset.y : self->layer.offset.x)) / size);
        return random_place(self, is_y, (int32_t)cell + random_int(random, -1, 2)) - at;
    }
    double any = random_between(random, -1, 1), even = random_int(random, -6, 6) / 4.0;
    double rare = PICK(random, -0.0, 1e-60, 1e-17, 1e-9, 3e-4, 3e-4, 9) * any;
    return jitter(random, size * PICK(random, 0, even, even, 0.3 * any, any, 3 * any, rare), size);
}

static abut_vec random_delta(room *self, abut_vec at) {
    double x = random_step(self, false, at.x);
    return V(x, random_step(self, true, at.y));
}

static abut_move_result move_in_full(const room *self, const abut_world *world, abut_vec at,
                                     abut_vec delta, const abut_move_desc *desc) {
    ab_rules rules;
    assert_ok(ab_read_rules(desc, &rules));
    ab_ledger ledger;
    ledger_begin(&ledger);
    ab_mover mover;
    ab_mover_begin(&mover, &rules, world, self->map, &self->shape, &(abut_pose){.at = at});
    mover.ledger = &ledger;
    abut_move_result result;
    ab_make_move(&mover, delta, desc->hits, desc->hit_capacity, &result);
    return result;
}

#define assert_same(got, want, field)                                                              \
    assert_memory_equal(&(got)->field, &(want)->field, sizeof(got)->field)

static void assert_same_found(const abut_found *got, const abut_found *want) {
    const abut_found *both[] = {got, want};
    uint64_t fields[2][13];
    for (size_t i = 0; i < 2; i++) {
        const abut_found *it = both[i];
        const uint64_t all[] = {it->body,
                                it->user,
                                it->category,
                                it->part,
                                it->hitbox,
                                it->sensor,
                                it->tile.layer,
                                (uint64_t)it->tile.cell.x,
                                (uint64_t)it->tile.cell.y,
                                it->tile.id,
                                it->tile.category,
                                it->tile.part,
                                it->tile.user};
        memcpy(fields[i], all, sizeof all);
    }
    assert_memory_equal(fields[0], fields[1], sizeof fields[0]);
}

static void assert_same_surface(const abut_surface *got, const abut_surface *want) {
    assert_same(got, want, normal);
    assert_same_found(&got->found, &want->found);
}

static void assert_same_result(const abut_move_result *got, const abut_move_result *want) {
    assert_same(got, want, position);
    assert_same(got, want, deflected);
    assert_same(got, want, remainder);
    assert_same(got, want, status);
    assert_same(got, want, stuck);
    assert_same(got, want, cut_short);
    assert_same(got, want, on_ground);
    assert_same(got, want, on_ceiling);
    assert_same(got, want, on_wall);
    assert_same(got, want, on_left_wall);
    assert_same(got, want, on_right_wall);
    assert_same(got, want, hit_count);
    assert_same(got, want, hits_dropped);
    assert_same_surface(&got->ground, &want->ground);
    assert_same_surface(&got->ceiling, &want->ceiling);
    assert_same_surface(&got->wall, &want->wall);
    assert_same_surface(&got->left_wall, &want->left_wall);
    assert_same_surface(&got->right_wall, &want->right_wall);
}

static void assert_same_hit(const abut_move_hit *got, const abut_move_hit *want) {
    assert_same(got, want, t);
    assert_same(got, want, t_leave);
    assert_same(got, want, position);
    assert_same(got, want, normal);
    assert_same(got, want, point);
    assert_same(got, want, response);
    assert_same(got, want, began_inside);
    assert_same(got, want, ended_inside);
    assert_same_found(&got->found, &want->found);
}

// Freeing a box is slow, and is always left to the general route, so few start in rock.
static abut_vec mostly_free_start(room *self) {
    abut_vec at = random_start(self);
    while (abut_map_overlap(self->map, &self->shape, abut_at(at.x, at.y), NULL).hit &&
           !one_in(&self->random, 60)) {
        at = random_start(self);
    }
    return at;
}

// Makes one move both ways, and returns where it ends.
static abut_vec compare_move(room *self, const abut_world *world, abut_vec at, abut_vec delta) {
    abut_move_hit hits[2][HIT_ROOM];
    abut_move_desc desc = self->desc;
    desc.hit_capacity = (size_t)PICK(&self->random, 0, 1, HIT_ROOM, HIT_ROOM);
    desc.hits = desc.hit_capacity ? hits[0] : NULL;
    abut_move_result want = move_in_full(self, world, at, delta, &desc);
    desc.hits = desc.hit_capacity ? hits[1] : NULL;
    abut_pose pose = {.at = at};
    abut_move_result got = world ? abut_move(world, &self->shape, pose, delta, &desc)
                                 : abut_map_move(self->map, &self->shape, pose, delta, &desc);
    assert_same_result(&got, &want);
    for (size_t i = 0; i < want.hit_count; i++) {
        assert_same_hit(&hits[1][i], &hits[0][i]);
    }
    return want.position;
}

static bool hits_by_shortcut(const room *self, abut_vec at, abut_vec delta) {
    ab_rules rules;
    assert_ok(ab_read_rules(&self->desc, &rules));
    ab_errand errand = {&rules,     NULL, self->map, &self->shape, &(abut_pose){.at = at},
                        AB_NO_SLOT, 0};
    abut_move_result result;
    return ab_take_shortcut(&errand, delta, NULL, 0, &result) && result.hits_dropped > 0;
}

TEST(a_move_in_a_map_has_the_same_bits) {
    size_t rooms = case_count(600), quick_hits = 0;
    for (size_t seed = 0; seed < rooms; seed++) {
        room self = random_room(seed);
        abut_vec at = {0};
        for (int i = 0; i < MOVES; i++) {
            at = i % 3 == 0 ? mostly_free_start(&self) : at;
            abut_vec delta = random_delta(&self, at);
            quick_hits += hits_by_shortcut(&self, at, delta);
            at = compare_move(&self, NULL, at, delta);
        }
        close_room(&self);
    }
    // A shortcut that always handed over would pass the rest.
    assert_true(quick_hits > rooms * MOVES / 30);
}

TEST(a_move_among_bodies_has_the_same_bits) {
    for (size_t seed = 0; seed < case_count(100); seed++) {
        room self = random_room(seed + (1U << 30));
        for (int i = 0; i < 8; i++) {
            abut_body_desc body = {
                .shape = &self.shape, .pose.at = random_start(&self), .sensor = i % 2};
            assert_true(abut_world_add(self.world, &body, NULL));
        }
        for (int i = 0; i < MOVES; i++) {
            abut_vec at = mostly_free_start(&self), delta = random_delta(&self, at);
            compare_move(&self, self.world, at, delta);
            abut_move_result want = move_in_full(&self, self.world, at, delta, &self.desc);
            abut_body body = abut_world_add(
                self.world, &(abut_body_desc){.shape = &self.shape, .pose.at = at}, NULL);
            abut_move_result got = abut_move_body(self.world, body, delta, &self.desc);
            assert_same_result(&got, &want);
            assert_ok(abut_world_remove(self.world, body, NULL));
        }
        close_room(&self);
    }
}

TEST(a_batch_without_results_has_the_same_bits) {
    for (size_t seed = 0; seed < case_count(200); seed++) {
        room self = random_room(seed + (1U << 31));
        struct {
            abut_vec at, delta, want;
        } moves[MOVES];
        for (size_t i = 0; i < MOVES; i++) {
            moves[i].at = mostly_free_start(&self);
            moves[i].delta = random_delta(&self, moves[i].at);
            moves[i].want =
                move_in_full(&self, NULL, moves[i].at, moves[i].delta, &self.desc).position;
        }
        assert_ok(abut_map_move_batch(self.map, &self.shape, &moves[0].at, &moves[0].delta,
                                      sizeof *moves, MOVES, NULL, &self.desc));
        for (size_t i = 0; i < MOVES; i++) {
            assert_memory_equal(&moves[i].at, &moves[i].want, sizeof(abut_vec));
        }
        close_room(&self);
    }
}

TEST(a_separated_box_ends_in_the_same_place) {
    for (size_t seed = 0; seed < case_count(100); seed++) {
        room self = random_room(seed + (3U << 30));
        ab_map_solids view;
        ab_map_solids_begin(&view, self.map, &(abut_map_query){.filter.ignore = self.desc.ignore});
        for (int i = 0; i < MOVES && self.shape.radius == 0; i++) {
            abut_pose pose = {.at = mostly_free_start(&self)};
            abut_vec delta = random_delta(&self, pose.at);
            ab_posed body = ab_pose_shape(&self.shape, &pose);
            abut_vec want = ab_free_and_slide(&body, delta, &view.solids);
            abut_vec got = ab_slide_in_map(self.map, &self.shape, &pose, delta, self.desc.ignore);
            assert_memory_equal(&got, &want, sizeof got);
        }
        close_room(&self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_in_a_map_has_the_same_bits),
        cmocka_unit_test(a_move_among_bodies_has_the_same_bits),
        cmocka_unit_test(a_batch_without_results_has_the_same_bits),
        cmocka_unit_test(a_separated_box_ends_in_the_same_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
