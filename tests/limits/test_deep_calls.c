// Checks the promised limits in scenes that nest calls as deeply as possible: how much stack each
// public call takes, and that moves do not allocate.
#include "common/counting_allocator.h"
#include "limits/painted_stack.h"
#include "support/check.h"

// An unoptimised build has a higher limit, because each inlined call there keeps its own variables.
#ifdef __OPTIMIZE__
enum { MOST_STACK = 48 * 1024 };
#else
enum { MOST_STACK = 128 * 1024 };
#endif

enum { CRATE = 2, LADDER = 4 };
enum { BLOCK = 1, RAMP, RUNG, SLAB };
enum { COLUMNS = 48, ROWS = 40, FLOOR_ROW = 38, FLOOR = 16 * FLOOR_ROW, LEFT = 64 };
enum { MOST_BODIES = 2048, MOST_HITS = 64, BATCH = 64 };

// Each shape fills, or nearly fills, the box from (-8, -8) to (8, 8).
typedef enum shape_kind {
    BOX,
    BALL,
    OCTAGON,
    MANY_SIDED,
    COMPOUND,
    SPIKED,
    STAR,
    STAR_CHAIN
} shape_kind;

typedef enum layout {
    ROW,               // Along the floor, from the first body.
    TOWER,             // Up from the first body.
    SUNK_ROW,          // As ROW, but those after the first start 0.5 inside the floor.
    SUNK_ROW_AT_RAMP,  // As SUNK_ROW, and the last body is pushed up a ramp.
    SUNK_ROW_IN_SLABS, // As SUNK_ROW, on flipped tiles that have several shapes.
    HEAP,              // Overlapping each other, the floor and the wall.
} layout;

typedef struct deep_scene {
    allocation_count memory;
    abut_map *map;
    abut_world *world;
    abut_shape shape, smaller;
    abut_body bodies[MOST_BODIES];
    size_t count;
    abut_pose pose; // Of the first body.
    abut_vec delta;
    abut_move_desc desc;
    abut_status status;

    // Results are kept here, off the stack, so that only the library's own use is measured.
    abut_move_hit hits[MOST_HITS];
    uint8_t flags[BATCH];
    abut_vec positions[BATCH], deltas[BATCH];
    abut_move_result results[BATCH];
    abut_passenger passengers[BATCH];
    abut_shape_pair pairs[BATCH];
    abut_contact contacts[BATCH];
    abut_world_hit cast_hits[BATCH];
    abut_found found[BATCH];
} deep_scene;

static abut_shape shape_of(shape_kind kind, abut_allocator allocator) {
    abut_shape_desc desc = {.allocator = allocator};
    if (kind == BOX || kind == BALL) {
        return kind == BOX ? abut_box(16, 16) : abut_circle(8);
    }
    if (kind == COMPOUND || kind == SPIKED) {
        // SPIKED has a segment, which has no area, and so runs the code that keeps it out of seams.
        const abut_shape parts[] = {abut_rect(-8, 0, 16, 8), abut_pill(8, 16),
                                    kind == SPIKED ? abut_segment(V(-8, 8), V(8, -8))
                                                   : abut_circle(6)};
        return abut_compound(parts, NULL, COUNT(parts), &desc, NULL);
    }
    if (kind == STAR || kind == STAR_CHAIN) {
        abut_vec star[49];
        for (size_t i = 0; i < COUNT(star); i++) {
            abut_vec turn = abut_turn(acos(-1) * (double)(i % 48) / 24);
            star[i] = V(turn.x * (i % 2 ? 6 : 8), turn.y * (i % 2 ? 6 : 8));
        }
        return (kind == STAR ? abut_polygon : abut_chain)(star, COUNT(star), &desc, NULL);
    }
    abut_vec points[24];
    size_t count = kind == OCTAGON ? 8 : COUNT(points);
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * acos(-1) * (double)i / (double)count;
        points[i] = V(8 * cos(angle), 8 * sin(angle));
    }
    return abut_hull(points, count, &desc, NULL);
}

// A floor with a wall at its left end, and a ladder where the first body stands.
static abut_map *map_of(abut_allocator allocator, uint32_t ground, int ramp_column) {
    abut_map *map = abut_map_create(&(abut_map_desc){.allocator = allocator}, NULL);
    abut_layer_desc grid = {.cell_size = {16, 16}, .width = COLUMNS, .height = ROWS};
    abut_layer layer = abut_map_add_layer(map, &grid, NULL);
    abut_tile_desc ramp = {.slope = {0, 7}}, rung = {.category = LADDER, .passable = true};
    assert_ok(abut_map_define_tiles(map, layer, BLOCK, BLOCK, &(abut_tile_desc){0}, NULL));
    assert_ok(abut_map_define_tiles(map, layer, RAMP, RAMP, &ramp, NULL));
    assert_ok(abut_map_define_tiles(map, layer, RUNG, RUNG, &rung, NULL));
    const abut_shape parts[] = {abut_rect(0, 0, 16, 8), abut_segment(V(0, 0), V(16, 16))};
    abut_tile_desc slab = {.shapes = parts, .shape_count = COUNT(parts)};
    assert_ok(abut_map_define_tiles(map, layer, SLAB, SLAB, &slab, NULL));
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            uint32_t id = x == LEFT / 16 ? RUNG : 0;
            id = x == ramp_column && y == FLOOR_ROW - 1 ? RAMP : id;
            id = y >= FLOOR_ROW || (x < LEFT / 16 - 1 && y >= FLOOR_ROW - 2) ? ground : id;
            assert_ok(abut_map_set_cell(map, layer, (abut_cell){x, y}, id, NULL));
        }
    }
    return map;
}

static abut_vec place_in(layout plan, size_t index) {
    double i = (double)index;
    if (plan == HEAP) {
        return V(LEFT - 13 + fmod(7.3 * i, 600), FLOOR - 3 - 11 * floor(7.3 * i / 600));
    }
    if (plan == TOWER) {
        return V(LEFT + 8, FLOOR - 8 - 16 * i);
    }
    return V(LEFT + 8 + 16 * i, FLOOR - 8 + (plan != ROW && index > 0 ? 0.5 : 0));
}

static deep_scene *build_scene(shape_kind kind, layout plan, size_t count, abut_broad_kind broad) {
    deep_scene *y = calloc(1, sizeof *y);
    abut_allocator allocator = counting_allocator(&y->memory);
    y->map = map_of(allocator, plan == SUNK_ROW_IN_SLABS ? SLAB | ABUT_CELL_FLIP_X : BLOCK,
                    plan == SUNK_ROW_AT_RAMP ? LEFT / 16 + (int)count : -1);
    y->world = abut_world_create(
        &(abut_world_desc){.map = y->map, .broad = broad, .allocator = allocator}, NULL);
    y->shape = shape_of(kind, allocator);
    y->smaller = abut_pill(10, 14);
    y->count = count;
    y->pose.at = place_in(plan, 0);
    for (size_t i = 0; i < count; i++) {
        abut_body_desc body = {.shape = &y->shape, .category = CRATE, .pose.at = place_in(plan, i)};
        if (plan == HEAP) {
            body.pose.turn = abut_turn(0.4 * (double)i);
            body.is_static = i % 16 == 2;
            body.fast = body.touch = i % 3 == 0;
            body.watch = 1 | LADDER;
        }
        y->bodies[i] = abut_world_add(y->world, &body, NULL);
        assert_true(y->bodies[i] != 0);
    }
    return y;
}

static void destroy_scene(deep_scene *y) {
    abut_world_destroy(y->world);
    abut_map_destroy(y->map);
    abut_shape_release(&y->shape);
    free(y);
}

// Defines a function that makes one library call in a scene, and stores the call's status.
#define CALL(name, outcome)                                                                        \
    static void name(void *context) {                                                              \
        deep_scene *y = context;                                                                   \
        y->status = (outcome);                                                                     \
    }

static abut_prober prober(const deep_scene *y) { return (abut_prober){.body = y->bodies[0]}; }

CALL(move, abut_move(y->world, &y->shape, y->pose, y->delta, &y->desc).status)
CALL(move_body, abut_move_body(y->world, y->bodies[0], y->delta, &y->desc).status)
CALL(move_bodies, abut_move_bodies(y->world, y->bodies, y->deltas, 0, 2, y->results, &y->desc))
CALL(map_move, abut_map_move(y->map, &y->shape, y->pose, y->delta, &y->desc).status)
CALL(map_move_batch,
     abut_map_move_batch(y->map, &y->shape, y->positions, y->deltas, 0, 2, y->results, &y->desc))
// Moves the first body as a platform. The other calls ignore that body, but its riders must not.
static abut_status move_platform_by(deep_scene *y, double angle) {
    y->desc.ignore_body_count = 0;
    abut_pose pose = abut_at_angle(y->pose.at.x + y->delta.x, y->pose.at.y + y->delta.y, angle);
    abut_status status =
        abut_move_platform_to(y->world, y->bodies[0], pose, y->passengers, BATCH, &y->desc).status;
    y->desc.ignore_body_count = 1;
    return status == ABUT_OVER_LIMIT ? ABUT_OK : status;
}

CALL(move_platform, move_platform_by(y, 0))
CALL(turn_platform, move_platform_by(y, 0.05))
CALL(turn_body, abut_turn_body(y->world, y->bodies[1], 1, &y->desc).status)
CALL(reshape, abut_reshape(y->world, &y->smaller, &y->shape, y->pose, V(0, 0), &y->desc).status)
CALL(reshape_body,
     abut_reshape_body(y->world, y->bodies[1], &y->shape, V(0, 1), false, &y->desc).status)
CALL(probe_wall, abut_probe_wall(y->world, prober(y), V(-24, 0), &y->desc).status)
CALL(probe_ledge, abut_probe_ledge(y->world, prober(y), V(-24, 0), 40, &y->desc).status)
CALL(probe_ladder, abut_probe_ladder(y->world, prober(y), LADDER, &y->desc).status)

CALL(step, abut_world_step(y->world, NULL))
CALL(separate, abut_world_separate(y->world, NULL))
CALL(collide_batch, abut_collide_batch(y->pairs, BATCH, y->contacts, NULL))
CALL(collide, abut_collide(&y->shape, y->pose, &y->shape, y->pairs[1].pose_b).status)
CALL(distance, abut_distance(&y->shape, y->pose, &y->shape, y->pairs[9].pose_b).status)
CALL(cast, abut_cast(&y->shape, y->pose, y->delta, &y->shape, y->pairs[1].pose_b).status)
CALL(map_collide, abut_map_collide(y->map, &y->shape, y->pose, NULL).contact.status)
CALL(map_cast, abut_map_cast(y->map, &y->shape, y->pose, y->delta, NULL).status)
CALL(map_ray, abut_map_ray(y->map, y->pose.at, y->delta, NULL).status)
CALL(world_cast, abut_world_cast(y->world, &y->shape, y->pose, y->delta, NULL).status)
CALL(world_cast_turning,
     abut_world_cast_turning(y->world, &y->shape, y->pose, abut_at_angle(0, FLOOR, 2), NULL).status)
CALL(world_cast_all,
     abut_world_cast_all(y->world, &y->shape, y->pose, y->delta, y->cast_hits, BATCH, NULL).status)
CALL(world_ray, abut_world_ray(y->world, y->pose.at, y->delta, NULL).status)
CALL(world_ray_all,
     abut_world_ray_all(y->world, y->pose.at, y->delta, y->cast_hits, BATCH, NULL).status)
CALL(world_under, abut_world_under(y->world, &y->shape, y->pose, y->found, BATCH, NULL).status)
CALL(world_nearest, abut_world_nearest(y->world, &y->shape, y->pose, INFINITY, NULL).status)

typedef struct measured_call {
    const char *name;
    void (*call)(void *context);
    bool needs_up;
} measured_call;

#define MEASURED(call)                                                                             \
    { #call, call, false }
#define MEASURED_WITH_UP(call)                                                                     \
    { #call, call, true }

static const measured_call moves[] = {MEASURED(move),
                                      MEASURED(move_body),
                                      MEASURED(move_bodies),
                                      MEASURED(map_move),
                                      MEASURED(map_move_batch),
                                      MEASURED(move_platform),
                                      MEASURED(turn_platform),
                                      MEASURED(turn_body),
                                      MEASURED(reshape),
                                      MEASURED(reshape_body),
                                      MEASURED(probe_wall),
                                      MEASURED_WITH_UP(probe_ledge),
                                      MEASURED_WITH_UP(probe_ladder)};

static const measured_call others[] = {MEASURED(step),        MEASURED(collide_batch),
                                       MEASURED(collide),     MEASURED(distance),
                                       MEASURED(cast),        MEASURED(map_collide),
                                       MEASURED(map_cast),    MEASURED(map_ray),
                                       MEASURED(world_cast),  MEASURED(world_cast_all),
                                       MEASURED(world_ray),   MEASURED(world_ray_all),
                                       MEASURED(world_under), MEASURED(world_nearest),
                                       MEASURED(separate),    MEASURED(world_cast_turning)};

static const abut_move_desc options[] = {
    {.push = CRATE, .nudge = 4},
    {.push = CRATE, .pixel = 0.5},
    {.up = {0, -1}, .push = CRATE, .snap = 4, .step = 4, .nudge = 4, .was_on_ground = true},
    {.up = {0, -1},
     .push = CRATE,
     .pixel = 0.5,
     .carry_riders = true,
     .stop_at_ledge = true,
     .stop_at_ceiling = true},
    {.up = {0, -1},
     .snap = 2,
     .carry_riders = true,
     .cross = CRATE | LADDER,
     .stop_at_ledge = true},
    {.response = ABUT_BOUNCE, .bounce_loss = 0.2, .bounce_friction = 0.3, .bounce_threshold = 0.1},
};

// For each call of a list: the most stack that it has used, and how many times it has allocated.
typedef struct worst_costs {
    size_t stack[COUNT(moves) + COUNT(others)], allocations[COUNT(moves) + COUNT(others)];
} worst_costs;

static void measure_calls(deep_scene *y, const measured_call *calls, size_t count,
                          worst_costs *worst) {
    for (size_t i = 0; i < count; i++) {
        if (calls[i].needs_up && y->desc.up.y == 0) {
            continue;
        }
        size_t before = y->memory.calls, used = stack_used_by(calls[i].call, y);
        if (y->status != ABUT_OK) {
            fail_msg("%s: status %d", calls[i].name, y->status);
        }
        worst->stack[i] = used > worst->stack[i] ? used : worst->stack[i];
        worst->allocations[i] += y->memory.calls - before;
    }
}

// Makes every move with every set of options. They are dry runs, so the scene never changes.
static void measure_moves(deep_scene *y, worst_costs *worst) {
    static const abut_vec deltas[] = {{6, 1}, {3, -5}, {-40, 9}, {900, 2}};
    for (size_t i = 0; i < COUNT(options) * COUNT(deltas); i++) {
        y->desc = options[i / COUNT(deltas)];
        y->desc.dry_run = true;
        y->desc.hits = y->hits;
        y->desc.hit_capacity = MOST_HITS;
        y->desc.flags = y->flags;
        y->desc.ignore_bodies = y->bodies; // abut_move() puts a shape where the first body is.
        y->desc.ignore_body_count = 1;
        y->delta = y->deltas[0] = y->deltas[1] = deltas[i % COUNT(deltas)];
        y->positions[0] = y->positions[1] = y->pose.at;
        measure_calls(y, moves, COUNT(moves), worst);
    }
}

static worst_costs measure_moves_in(layout plan, size_t count, shape_kind last) {
    worst_costs worst = {0};
    for (shape_kind kind = BOX; kind <= last; kind++) {
        deep_scene *y =
            build_scene(kind, plan, count, kind % 2 ? ABUT_BROAD_GRID : ABUT_BROAD_TREE);
        assert_ok(abut_world_step(y->world, NULL));
        measure_moves(y, &worst);
        destroy_scene(y);
    }
    return worst;
}

static void skip_unless_stack_is_measurable(void) {
    if (why_stack_is_unknown()) {
        print_message("Skipped: %s.\n", why_stack_is_unknown());
        skip();
    }
}

static void check_stack(const measured_call *calls, size_t count, worst_costs worst) {
    size_t deepest = 0;
    for (size_t i = 0; i < count; i++) {
        deepest = worst.stack[i] > worst.stack[deepest] ? i : deepest;
    }
    print_message("%s: %zu bytes of stack\n", calls[deepest].name, worst.stack[deepest]);
    assert_in_range(worst.stack[deepest], 1, MOST_STACK);
}

TEST(a_push_of_crates_that_start_in_the_floor_fits_the_stack) {
    skip_unless_stack_is_measurable();
    static const size_t crates[] = {12, 31};
    for (size_t i = 0; i < COUNT(crates); i++) {
        deep_scene *y = build_scene(BOX, SUNK_ROW, crates[i] + 1, ABUT_BROAD_TREE);
        y->delta = V(10, 0);
        y->desc = (abut_move_desc){.up = {0, -1}, .push = CRATE};
        worst_costs worst = {0};
        const measured_call push = MEASURED(move_body);
        measure_calls(y, &push, 1, &worst);
        assert_vec(abut_world_pose(y->world, y->bodies[crates[i]]).at,
                   place_in(ROW, crates[i]).x + 10, FLOOR - 8);
        destroy_scene(y);
        check_stack(&push, 1, worst);
    }
}

TEST(moves_fit_the_stack) {
    skip_unless_stack_is_measurable();
    for (layout plan = ROW; plan <= HEAP; plan++) {
        check_stack(moves, COUNT(moves), measure_moves_in(plan, ABUT_MAX_PUSH_CHAIN + 1, COMPOUND));
    }
    check_stack(moves, COUNT(moves), measure_moves_in(SUNK_ROW, ABUT_MAX_PUSH_CHAIN + 4, BALL));
}

TEST(steps_separation_and_queries_fit_the_stack) {
    skip_unless_stack_is_measurable();
    static const abut_broad_kind broads[] = {ABUT_BROAD_GRID, ABUT_BROAD_TREE};
    worst_costs worst = {0};
    for (size_t i = 0; i < (SPIKED + 1) * COUNT(broads); i++) {
        shape_kind kind = (shape_kind)(i / COUNT(broads));
        deep_scene *y =
            build_scene(kind, HEAP, kind <= OCTAGON ? MOST_BODIES : 200, broads[i % COUNT(broads)]);
        y->delta = V(100, -30);
        for (size_t j = 0; j < BATCH; j++) {
            y->pairs[j] = (abut_shape_pair){&y->shape, &y->shape, y->pose,
                                            abut_world_pose(y->world, y->bodies[j])};
        }
        // Twice, so that the second step sweeps the fast bodies that the first separation moved.
        measure_calls(y, others, COUNT(others), &worst);
        measure_calls(y, others, COUNT(others), &worst);
        destroy_scene(y);
    }
    check_stack(others, COUNT(others), worst);
}

// Stars of 48 vertices have so many pieces that a deep push-out takes the route that samples
// directions.
TEST(large_concave_shapes_fit_the_stack) {
    skip_unless_stack_is_measurable();
    worst_costs worst = {0};
    for (shape_kind kind = STAR; kind <= STAR_CHAIN; kind++) {
        deep_scene *y = build_scene(kind, HEAP, 12, ABUT_BROAD_TREE);
        y->delta = V(100, -30);
        for (size_t j = 0; j < BATCH; j++) {
            y->pairs[j] = (abut_shape_pair){&y->shape, &y->shape, y->pose,
                                            abut_world_pose(y->world, y->bodies[j % y->count])};
        }
        measure_calls(y, others, COUNT(others), &worst);
        measure_calls(y, others, COUNT(others), &worst);
        destroy_scene(y);
    }
    check_stack(others, COUNT(others), worst);
    worst = (worst_costs){0};
    deep_scene *row = build_scene(STAR, SUNK_ROW, 3, ABUT_BROAD_TREE);
    assert_ok(abut_world_step(row->world, NULL));
    measure_moves(row, &worst);
    destroy_scene(row);
    check_stack(moves, COUNT(moves), worst);
}

static void check_no_allocation(worst_costs worst) {
    for (size_t i = 0; i < COUNT(moves); i++) {
        if (worst.allocations[i] > 0) {
            fail_msg("%s allocated %zu times", moves[i].name, worst.allocations[i]);
        }
    }
}

TEST(moves_that_start_free_allocate_nothing) {
    check_no_allocation(measure_moves_in(ROW, ABUT_MAX_PUSH_CHAIN + 1, COMPOUND));
    check_no_allocation(measure_moves_in(TOWER, ABUT_MAX_PUSH_CHAIN + 1, COMPOUND));
}

TEST(freeing_bodies_from_the_floor_allocates_nothing) {
    check_no_allocation(measure_moves_in(SUNK_ROW, ABUT_MAX_PUSH_CHAIN + 1, COMPOUND));
    check_no_allocation(measure_moves_in(SUNK_ROW_AT_RAMP, ABUT_MAX_PUSH_CHAIN + 1, COMPOUND));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_push_of_crates_that_start_in_the_floor_fits_the_stack),
        cmocka_unit_test(moves_fit_the_stack),
        cmocka_unit_test(steps_separation_and_queries_fit_the_stack),
        cmocka_unit_test(large_concave_shapes_fit_the_stack),
        cmocka_unit_test(moves_that_start_free_allocate_nothing),
        cmocka_unit_test(freeing_bodies_from_the_floor_allocates_nothing),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures == 0 && why_stack_is_unknown() ? EXIT_SKIPPED : failures;
}
