// Builds the scene from a seed, and measures it with the reference geometry of support/reference.h.
#include "actors/platforms/random_scene.h"

enum { CELL = 16, COLUMNS = 16, ROWS = 14, WIDTH = CELL * COLUMNS, HEIGHT = CELL * ROWS };
enum { BLOCK = 1, RISE, FALL, PLANK };

static bool chance(random_scene *scene, int odds) {
    return random_int(&scene->random, 1, odds) == 1;
}

static double between(random_scene *scene, double low, double high) {
    return random_between(&scene->random, low, high);
}

static double whole(random_scene *scene, int low, int high) {
    return random_int(&scene->random, low, high);
}

static ref_part box_part(double x, double y, double width, double height) {
    return (ref_part){4,
                      .points = {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}};
}

abut_pose pose_in_world_units(const random_scene *scene, abut_pose pose) {
    pose.at =
        V((scene->origin.x + pose.at.x) * scene->unit, (scene->origin.y + pose.at.y) * scene->unit);
    return pose;
}

static scene_item *add_item(random_scene *scene, role kind, ref_part outline, abut_vec at) {
    assert_true(scene->count < MAX_SCENE_ITEMS);
    scene_item *made = &scene->items[scene->count++];
    *made = (scene_item){kind, .outline = outline, .pose.at = at, .home = at};
    for (int i = 0; i < outline.count; i++) {
        made->size = fmax(made->size, (double)(hypotl(outline.points[i].x, outline.points[i].y) +
                                               outline.radius));
    }
    return made;
}

static void add_body_for_item(random_scene *scene, scene_item *made) {
    abut_vec points[REF_VERTICES];
    for (int i = 0; i < made->outline.count; i++) {
        points[i] = V((double)made->outline.points[i].x * scene->unit,
                      (double)made->outline.points[i].y * scene->unit);
    }
    abut_shape_desc round = {.radius = (double)made->outline.radius * scene->unit};
    abut_shape shape = abut_hull(points, (size_t)made->outline.count, &round, NULL);
    made->body =
        abut_world_add(scene->world,
                       &(abut_body_desc){.shape = &shape,
                                         .pose = pose_in_world_units(scene, made->pose),
                                         .category = made->role == LOOSE ? LOOSE_CATEGORY : 1,
                                         .faces_off = made->one_way ? ABUT_PLANK : 0,
                                         .is_static = made->role != LOOSE,
                                         .user = (uint64_t)(made - scene->items)},
                       NULL);
    assert_true(made->body != 0);
}

static void add_tile(random_scene *scene, abut_map *map, int column, int row, uint32_t id) {
    const ref_part ramp = {3, .points = {{0, CELL}, {id == RISE ? CELL : 0, 0}, {CELL, CELL}}};
    add_item(scene, FIXTURE, id == RISE || id == FALL ? ramp : box_part(0, 0, CELL, CELL),
             V(column * CELL, row * CELL))
        ->one_way = id == PLANK;
    assert_ok(abut_map_set_cell(map, 1, (abut_cell){column, row}, id, NULL));
}

static abut_map *build_ground_map(random_scene *scene) {
    abut_map *map = abut_map_create(NULL, NULL);
    double cell = CELL * scene->unit;
    abut_map_add_layer(map,
                       &(abut_layer_desc){.cell_size = {cell, cell},
                                          .offset = pose_in_world_units(scene, abut_at(0, 0)).at},
                       NULL);
    const abut_tile_desc tiles[] = {
        {.user = 0}, {.slope = {0, cell}}, {.slope = {cell, 0}}, {.faces_off = ABUT_PLANK}};
    for (uint32_t id = BLOCK; id <= PLANK; id++) {
        assert_ok(abut_map_define_tiles(map, 1, id, id, &tiles[id - BLOCK], NULL));
    }
    for (int column = 0, raised = 0; column < COLUMNS; column++) {
        bool changes = chance(scene, 4);
        add_tile(scene, map, column, ROWS, BLOCK);
        if (raised || changes) {
            add_tile(scene, map, column, ROWS - 1,
                     !changes || chance(scene, 4) ? BLOCK
                     : raised                     ? FALL
                                                  : RISE);
        }
        raised ^= changes;
    }
    for (int i = 0; i < 3; i++) {
        int column = random_int(&scene->random, 0, COLUMNS - 3), row = 4 + 3 * i;
        uint32_t id = chance(scene, 3) ? BLOCK : PLANK;
        for (int k = random_int(&scene->random, 0, 2); k >= 0; k--) {
            add_tile(scene, map, column + k, row, id);
        }
    }
    return map;
}

abut_pose scheduled_pose(const scene_item *platform, int frame) {
    double wave = sin(platform->frequency * frame);
    abut_pose pose = abut_at_angle(platform->home.x + platform->sway.x * wave,
                                   platform->home.y + platform->sway.y * wave,
                                   platform->tilt * wave + platform->spin * frame);
    pose.turn = platform->tilt != 0 || platform->spin != 0 ? pose.turn : V(0, 0);
    return pose;
}

static void add_platforms(random_scene *scene, abut_vec home) {
    enum { LIFT, RAFT, SEE_SAW, WHEEL, PADDLE };
    int kind = random_int(&scene->random, LIFT, PADDLE), parts = kind == RAFT ? 3 : 1;
    double half = whole(scene, 12, kind == RAFT || kind == WHEEL ? 24 : 48);
    double thickness = whole(scene, 0, 3) * 4, speed_factor = chance(scene, 5) ? 8 : 1;
    scene_item plan = {.one_way = kind != WHEEL && kind != PADDLE && chance(scene, 3),
                       .frequency = between(scene, 0.005, 0.04) * speed_factor};
    plan.sway.x = kind <= RAFT || chance(scene, 3) ? between(scene, -50, 50) : 0;
    plan.sway.x *= !chance(scene, 3);
    plan.sway.y = kind <= RAFT && !chance(scene, 3) ? between(scene, -50, 50) : 0;
    plan.tilt = kind == SEE_SAW ? between(scene, -0.7, 0.7) : 0;
    plan.spin = kind >= WHEEL ? between(scene, -0.02, 0.02) * speed_factor : 0;
    const ref_part rod = {2, .points = {{-half, 0}, {half, 0}}};
    ref_part outline = kind == WHEEL   ? (ref_part){1, .radius = half}
                       : thickness > 0 ? box_part(-half, 0, 2 * half, thickness)
                                       : rod;
    for (int i = 0; i < parts; i++) {
        scene_item *made =
            add_item(scene, PLATFORM, outline, V(home.x + half * (2 * i + 1 - parts), home.y));
        made->one_way = plan.one_way;
        made->sway = plan.sway;
        made->frequency = plan.frequency;
        made->tilt = plan.tilt;
        made->spin = plan.spin;
        add_body_for_item(scene, made);
    }
}

double distance_between_items(const scene_item *a, abut_pose pose_a, const scene_item *b,
                              abut_pose pose_b, double enough) {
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
    return (double)ref_signed_distance(&difference, (ref_vec){0, 0});
}

static bool is_free(random_scene *scene, const scene_item *body, abut_pose pose) {
    bool free = pose.at.x > 0 && pose.at.x < WIDTH && pose.at.y > 0 && pose.at.y < HEIGHT;
    FOR_EACH_ITEM(other, scene) {
        free = free &&
               (other == body || distance_between_items(body, pose, other, other->pose, 0.1) > 0.1);
    }
    return free;
}

void respawn_body(random_scene *scene, scene_item *body) {
    do {
        const scene_item *under =
            &scene->items[random_int(&scene->random, 0, (int)scene->count - 1)];
        double x = floor(under->pose.at.x + under->size * between(scene, -0.6, 0.6));
        body->pose = abut_at(x, floor(under->pose.at.y) - whole(scene, 8, 40));
        body->pose.at.y = under->role == FIXTURE && !chance(scene, 30) ? -1 : body->pose.at.y;
    } while (!is_free(scene, body, body->pose));
    body->fall = 0;
    body->ground = NULL;
    if (body->body) {
        assert_ok(abut_world_teleport(scene->world, body->body,
                                      pose_in_world_units(scene, body->pose), NULL));
    }
}

static void add_loose(random_scene *scene) {
    double half = whole(scene, 4, 9), tall = whole(scene, 5, 10);
    const ref_part outlines[] = {box_part(-8, -8, 16, 16),
                                 box_part(-half, -tall, 2 * half, 2 * tall),
                                 {1, .radius = half},
                                 {2, .radius = half, .points = {{0, -tall / 2}, {0, tall / 2}}}};
    scene_item *made =
        add_item(scene, LOOSE, outlines[random_int(&scene->random, 0, 5) % 4], V(0, 0));
    made->run = chance(scene, 3) ? between(scene, -2, 2) : 0;
    made->desc = (abut_move_desc){.up = {0, -1}, .pixel = scene->pixel};
    made->desc.snap = whole(scene, 0, 1) * 4 * scene->unit;
    made->desc.step = whole(scene, 0, 1) * 4 * scene->unit;
    made->desc.push = chance(scene, 2) ? LOOSE_CATEGORY : 0;
    made->desc.carry_riders = chance(scene, 2);
    respawn_body(scene, made);
    add_body_for_item(scene, made);
}

void build_random_scene(random_scene *scene, uint64_t seed, abut_broad_kind broad) {
    static const double units[] = {1, 0.01, 1 / 3.0, 1 / 16.0, 100};
    *scene = (random_scene){.random = {seed}, .unit = units[seed % COUNT(units)]};
    scene->origin = chance(scene, 4) ? V(65536, -30000) : V(0, 0);
    scene->pixel = chance(scene, 5) ? scene->unit : 0;
    scene->world =
        abut_world_create(&(abut_world_desc){.map = build_ground_map(scene),
                                             .broad = broad,
                                             .allocator = counting_allocator(&scene->memory)},
                          NULL);
    const ref_part walls[] = {box_part(-64, -64, 64, HEIGHT + 128),
                              box_part(WIDTH, -64, 64, HEIGHT + 128), box_part(0, -64, WIDTH, 64)};
    for (size_t i = 0; i < COUNT(walls); i++) {
        add_body_for_item(scene, add_item(scene, FIXTURE, walls[i], V(0, 0)));
    }
    for (int i = 0; i < 3; i++) {
        double x = 48 + 80 * i + whole(scene, -8, 8);
        add_platforms(scene, V(x, chance(scene, 3) ? HEIGHT - CELL * whole(scene, 0, 2)
                                                   : whole(scene, 70, HEIGHT)));
    }
    for (int i = 0; i < 10; i++) {
        add_loose(scene);
    }
}

void read_poses_from_world(random_scene *scene) {
    FOR_EACH_ITEM(each, scene) {
        if (each->role != FIXTURE) {
            each->pose = abut_world_pose(scene->world, each->body);
            each->pose.at = V(each->pose.at.x / scene->unit - scene->origin.x,
                              each->pose.at.y / scene->unit - scene->origin.y);
        }
    }
}

void destroy_random_scene(random_scene *scene) {
    abut_map *map = abut_world_map(scene->world);
    abut_world_destroy(scene->world);
    abut_map_destroy(map);
}
