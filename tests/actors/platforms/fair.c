#include "actors/platforms/fair.h"

enum { CELL = 16, COLUMNS = 16, ROWS = 14, WIDTH = CELL * COLUMNS, HEIGHT = CELL * ROWS };
enum { BLOCK = 1, RISE, FALL, PLANK };

static bool chance(fair *place, int odds) { return random_int(&place->random, 1, odds) == 1; }

static double between(fair *place, double low, double high) {
    return random_between(&place->random, low, high);
}

static double whole(fair *place, int low, int high) {
    return random_int(&place->random, low, high);
}

static ref_part box_part(double x, double y, double width, double height) {
    return (ref_part){4,
                      .points = {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}};
}

abut_pose fair_pose_in_world(const fair *place, abut_pose pose) {
    pose.at =
        V((place->origin.x + pose.at.x) * place->unit, (place->origin.y + pose.at.y) * place->unit);
    return pose;
}

static thing *add_thing(fair *place, role kind, ref_part outline, abut_vec at) {
    assert_true(place->count < FAIR_THINGS);
    thing *made = &place->things[place->count++];
    *made = (thing){kind, .outline = outline, .pose.at = at, .home = at};
    for (int i = 0; i < outline.count; i++) {
        made->size = fmax(made->size, (double)(hypotl(outline.points[i].x, outline.points[i].y) +
                                               outline.radius));
    }
    return made;
}

static void give_body(fair *place, thing *made) {
    abut_vec points[REF_VERTICES];
    for (int i = 0; i < made->outline.count; i++) {
        points[i] = V((double)made->outline.points[i].x * place->unit,
                      (double)made->outline.points[i].y * place->unit);
    }
    abut_shape_desc round = {.radius = (double)made->outline.radius * place->unit};
    abut_shape shape = abut_hull(points, (size_t)made->outline.count, &round, NULL);
    made->body = abut_world_add(place->world,
                                &(abut_body_desc){.shape = &shape,
                                                  .pose = fair_pose_in_world(place, made->pose),
                                                  .category = made->role == LOOSE ? FAIR_LOOSE : 1,
                                                  .faces_off = made->one_way ? ABUT_PLANK : 0,
                                                  .is_static = made->role != LOOSE,
                                                  .user = (uint64_t)(made - place->things)},
                                NULL);
    assert_true(made->body != 0);
}

static void add_tile(fair *place, abut_map *map, int column, int row, uint32_t id) {
    const ref_part ramp = {3, .points = {{0, CELL}, {id == RISE ? CELL : 0, 0}, {CELL, CELL}}};
    add_thing(place, FIXTURE, id == RISE || id == FALL ? ramp : box_part(0, 0, CELL, CELL),
              V(column * CELL, row * CELL))
        ->one_way = id == PLANK;
    assert_ok(abut_map_set_cell(map, 1, (abut_cell){column, row}, id, NULL));
}

static abut_map *lay_ground(fair *place) {
    abut_map *map = abut_map_create(NULL, NULL);
    double cell = CELL * place->unit;
    abut_map_add_layer(map,
                       &(abut_layer_desc){.cell_size = {cell, cell},
                                          .offset = fair_pose_in_world(place, abut_at(0, 0)).at},
                       NULL);
    const abut_tile_desc tiles[] = {
        {.user = 0}, {.slope = {0, cell}}, {.slope = {cell, 0}}, {.faces_off = ABUT_PLANK}};
    for (uint32_t id = BLOCK; id <= PLANK; id++) {
        assert_ok(abut_map_define_tiles(map, 1, id, id, &tiles[id - BLOCK], NULL));
    }
    for (int column = 0, raised = 0; column < COLUMNS; column++) {
        bool changes = chance(place, 4);
        add_tile(place, map, column, ROWS, BLOCK);
        if (raised || changes) {
            add_tile(place, map, column, ROWS - 1,
                     !changes || chance(place, 4) ? BLOCK
                     : raised                     ? FALL
                                                  : RISE);
        }
        raised ^= changes;
    }
    for (int i = 0; i < 3; i++) {
        int column = random_int(&place->random, 0, COLUMNS - 3), row = 4 + 3 * i;
        uint32_t id = chance(place, 3) ? BLOCK : PLANK;
        for (int k = random_int(&place->random, 0, 2); k >= 0; k--) {
            add_tile(place, map, column + k, row, id);
        }
    }
    return map;
}

abut_pose fair_schedule(const thing *platform, int frame) {
    double wave = sin(platform->pace * frame);
    abut_pose pose = abut_at_angle(platform->home.x + platform->sway.x * wave,
                                   platform->home.y + platform->sway.y * wave,
                                   platform->tilt * wave + platform->spin * frame);
    pose.turn = platform->tilt != 0 || platform->spin != 0 ? pose.turn : V(0, 0);
    return pose;
}

static void add_platforms(fair *place, abut_vec home) {
    enum { LIFT, RAFT, SEE_SAW, WHEEL, PADDLE };
    int kind = random_int(&place->random, LIFT, PADDLE), parts = kind == RAFT ? 3 : 1;
    double half = whole(place, 12, kind == RAFT || kind == WHEEL ? 24 : 48);
    double thickness = whole(place, 0, 3) * 4, haste = chance(place, 5) ? 8 : 1;
    thing plan = {.one_way = kind != WHEEL && kind != PADDLE && chance(place, 3),
                  .pace = between(place, 0.005, 0.04) * haste};
    plan.sway.x = kind <= RAFT || chance(place, 3) ? between(place, -50, 50) : 0;
    plan.sway.x *= !chance(place, 3);
    plan.sway.y = kind <= RAFT && !chance(place, 3) ? between(place, -50, 50) : 0;
    plan.tilt = kind == SEE_SAW ? between(place, -0.7, 0.7) : 0;
    plan.spin = kind >= WHEEL ? between(place, -0.02, 0.02) * haste : 0;
    const ref_part rod = {2, .points = {{-half, 0}, {half, 0}}};
    ref_part outline = kind == WHEEL   ? (ref_part){1, .radius = half}
                       : thickness > 0 ? box_part(-half, 0, 2 * half, thickness)
                                       : rod;
    for (int i = 0; i < parts; i++) {
        thing *made =
            add_thing(place, PLATFORM, outline, V(home.x + half * (2 * i + 1 - parts), home.y));
        made->one_way = plan.one_way;
        made->sway = plan.sway;
        made->pace = plan.pace;
        made->tilt = plan.tilt;
        made->spin = plan.spin;
        give_body(place, made);
    }
}

double fair_gap(const thing *a, abut_pose pose_a, const thing *b, abut_pose pose_b, double enough) {
    double apart = hypot(pose_a.at.x - pose_b.at.x, pose_a.at.y - pose_b.at.y) - a->size - b->size;
    if (apart > enough) {
        return apart;
    }
    static ref_figure figures[2] = {{1, {{0}}}, {1, {{0}}}};
    static ref_difference difference;
    figures[0].parts[0] = a->outline;
    figures[1].parts[0] = b->outline;
    ref_place(figures[0].parts, pose_a, V(0, 0));
    ref_place(figures[1].parts, pose_b, V(0, 0));
    ref_subtract(&figures[1], &figures[0], &difference);
    return (double)ref_gap(&difference, (ref_vec){0, 0});
}

static bool is_free(fair *place, const thing *body, abut_pose pose) {
    bool free = pose.at.x > 0 && pose.at.x < WIDTH && pose.at.y > 0 && pose.at.y < HEIGHT;
    FOR_EACH_THING(other, place) {
        free = free && (other == body || fair_gap(body, pose, other, other->pose, 0.1) > 0.1);
    }
    return free;
}

void fair_drop(fair *place, thing *body) {
    do {
        const thing *under = &place->things[random_int(&place->random, 0, (int)place->count - 1)];
        double x = floor(under->pose.at.x + under->size * between(place, -0.6, 0.6));
        body->pose = abut_at(x, floor(under->pose.at.y) - whole(place, 8, 40));
        body->pose.at.y = under->role == FIXTURE && !chance(place, 30) ? -1 : body->pose.at.y;
    } while (!is_free(place, body, body->pose));
    body->fall = 0;
    body->ground = NULL;
    if (body->body) {
        assert_ok(abut_world_teleport(place->world, body->body,
                                      fair_pose_in_world(place, body->pose), NULL));
    }
}

static void add_loose(fair *place) {
    double half = whole(place, 4, 9), tall = whole(place, 5, 10);
    const ref_part outlines[] = {box_part(-8, -8, 16, 16),
                                 box_part(-half, -tall, 2 * half, 2 * tall),
                                 {1, .radius = half},
                                 {2, .radius = half, .points = {{0, -tall / 2}, {0, tall / 2}}}};
    thing *made = add_thing(place, LOOSE, outlines[random_int(&place->random, 0, 5) % 4], V(0, 0));
    made->run = chance(place, 3) ? between(place, -2, 2) : 0;
    made->desc = (abut_move_desc){.up = {0, -1}, .pixel = place->pixel};
    made->desc.snap = whole(place, 0, 1) * 4 * place->unit;
    made->desc.step = whole(place, 0, 1) * 4 * place->unit;
    made->desc.push = chance(place, 2) ? FAIR_LOOSE : 0;
    made->desc.carry_riders = chance(place, 2);
    fair_drop(place, made);
    give_body(place, made);
}

void fair_build(fair *place, uint64_t seed, abut_broad_kind broad) {
    static const double units[] = {1, 0.01, 1 / 3.0, 1 / 16.0, 100};
    *place = (fair){.random = {seed}, .unit = units[seed % COUNT(units)]};
    place->origin = chance(place, 4) ? V(65536, -30000) : V(0, 0);
    place->pixel = chance(place, 5) ? place->unit : 0;
    place->world =
        abut_world_create(&(abut_world_desc){.map = lay_ground(place),
                                             .broad = broad,
                                             .allocator = counting_allocator(&place->memory)},
                          NULL);
    const ref_part fences[] = {box_part(-64, -64, 64, HEIGHT + 128),
                               box_part(WIDTH, -64, 64, HEIGHT + 128), box_part(0, -64, WIDTH, 64)};
    for (size_t i = 0; i < COUNT(fences); i++) {
        give_body(place, add_thing(place, FIXTURE, fences[i], V(0, 0)));
    }
    for (int i = 0; i < 3; i++) {
        double x = 48 + 80 * i + whole(place, -8, 8);
        add_platforms(place, V(x, chance(place, 3) ? HEIGHT - CELL * whole(place, 0, 2)
                                                   : whole(place, 70, HEIGHT)));
    }
    for (int i = 0; i < 10; i++) {
        add_loose(place);
    }
}

void fair_look(fair *place) {
    FOR_EACH_THING(each, place) {
        if (each->role != FIXTURE) {
            each->pose = abut_world_pose(place->world, each->body);
            each->pose.at = V(each->pose.at.x / place->unit - place->origin.x,
                              each->pose.at.y / place->unit - place->origin.y);
        }
    }
}

void fair_clear(fair *place) {
    abut_map *map = abut_world_map(place->world);
    abut_world_destroy(place->world);
    abut_map_destroy(map);
}
