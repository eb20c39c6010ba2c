// Horde: 10,000 enemies walk at one hero, who shoots back.
//
// In each step the game gives every body a desired move, and one call, abut_world_advance(), gives
// back where each body ended.
#include "host/host.h"

#include <math.h>

enum { TILE = 8, SIDE = 96, MIDDLE = SIDE * TILE / 2 };
enum { ENEMIES = 10000, BULLETS = 512, SHOTS_A_STEP = 4, BULLET_STEPS = 60 };
enum { FIRST_ENEMY = 1, FIRST_BULLET = FIRST_ENEMY + ENEMIES, BODIES = FIRST_BULLET + BULLETS };
enum { WALL = 1, HERO = 2, ENEMY = 4, BULLET = 8 }; // Categories.

#define ENEMY_SPEED 0.35
#define HERO_RADIUS 4.0

typedef struct entity {
    abut_vec position, desired_move;
    double radius;
    int steps_left; // For a bullet: how long it has left to fly.
} entity;

// Entity 0 is the hero. A body's user value is its index.
static struct state {
    abut_map *map;
    abut_world *world;
    abut_body bodies[BODIES];
    entity entities[BODIES];
    abut_vec camera;
    double aim;
    int shots, kills;
} game;

// A brute is a larger, heavier enemy with a square shape.
static bool is_brute(size_t i) { return i % 16 == 0; }

static void build_walls(void) {
    abut_error error;
    game.map = abut_map_create(NULL, &error);
    must_have(game.map, &error);
    abut_layer_desc grid = {
        .cell_size = {TILE, TILE}, .width = SIDE, .height = SIDE, .solid_beyond = ABUT_ALL_SIDES};
    abut_layer layer = abut_map_add_layer(game.map, &grid, &error);
    must_have(layer, &error);
    for (int y = 3; y < SIDE - 6; y += 8) {
        for (int x = 3; x < SIDE - 6; x += 8) {
            int style = (x * 7 + y * 13 + x * y / 8) % 5, width = 1 + style % 3,
                height = 3 - style / 2;
            for (int i = 0; i < width * height; i++) {
                abut_cell cell = {x + style / 2 + i % width, y + style % 2 + i / width};
                must(abut_map_set_cell(game.map, layer, cell, 1, NULL));
            }
        }
    }
}

// Returns the first point of a sunflower (Vogel) spiral, from index `*next` on, at which an enemy
// is clear of the walls.
static abut_vec free_place(int *next) {
    abut_shape room = abut_box(6, 6);
    for (;;) {
        int index = (*next)++;
        abut_vec direction = abut_turn(index * 2.399963229728653);
        double distance = 2.4 * sqrt(index);
        abut_pose pose = abut_at(MIDDLE + direction.x * distance, MIDDLE + direction.y * distance);
        if (!abut_map_overlap(game.map, &room, pose, NULL).hit) {
            return pose.at;
        }
    }
}

static void spawn(size_t i, abut_shape shape, double radius, abut_body_desc desc) {
    desc.shape = &shape;
    desc.user = i;
    game.entities[i] = (entity){.position = desc.pose.at, .radius = radius};
    game.bodies[i] = add_body(game.world, &desc);
}

static running_game start(void) {
    abut_error error;
    game.camera = (abut_vec){MIDDLE, MIDDLE};
    game.aim = game.shots = game.kills = 0;
    build_walls();
    game.world = abut_world_create(&(abut_world_desc){.map = game.map}, &error);
    must_have(game.world, &error);
    spawn(0, abut_circle(HERO_RADIUS), HERO_RADIUS,
          (abut_body_desc){.pose.at = game.camera, .category = HERO, .weight = 1000});
    int next = 400;
    for (size_t i = FIRST_ENEMY; i < FIRST_BULLET; i++) {
        double radius = is_brute(i) ? 2.25 : 1.5 + (double)(i % 5) / 8;
        spawn(i, is_brute(i) ? abut_box(2 * radius, 2 * radius) : abut_circle(radius), radius,
              (abut_body_desc){
                  .pose.at = free_place(&next), .category = ENEMY, .weight = is_brute(i) ? 2 : 1});
    }
    // A bullet that is not in flight is switched off.
    for (size_t i = FIRST_BULLET; i < BODIES; i++) {
        spawn(i, abut_circle(0.75), 0.75,
              (abut_body_desc){.category = BULLET,
                               .ignore = BULLET | HERO,
                               .sensor = true,
                               .fast = true,
                               .watch = WALL});
        must(abut_world_switch_hitbox(game.world, game.bodies[i], 0, false, NULL));
    }
    return (running_game){game.world, game.bodies[0]};
}

static void stop(void) {
    abut_world_destroy(game.world);
    abut_map_destroy(game.map);
}

static void teleport(size_t i, abut_vec at) {
    game.entities[i].position = at;
    must(abut_world_teleport(game.world, game.bodies[i], (abut_pose){.at = at}, NULL));
}

static void shoot(void) {
    size_t i = FIRST_BULLET + (size_t)(game.shots++ % BULLETS);
    game.aim += 6.283185307179586 / SHOTS_A_STEP + 0.02;
    abut_vec direction = abut_turn(game.aim);
    teleport(i, game.entities[0].position);
    game.entities[i].desired_move = (abut_vec){6 * direction.x, 6 * direction.y};
    game.entities[i].steps_left = BULLET_STEPS;
    must(abut_world_switch_hitbox(game.world, game.bodies[i], 0, true, NULL));
}

static void retire_bullet(size_t bullet) {
    game.entities[bullet].desired_move = (abut_vec){0, 0};
    game.entities[bullet].steps_left = 0;
    must(abut_world_switch_hitbox(game.world, game.bodies[bullet], 0, false, NULL));
}

static void steer(input keys) {
    entity *hero = &game.entities[0];
    double pace = keys.x != 0 && keys.y != 0 ? sqrt(0.5) : 1;
    hero->desired_move = (abut_vec){keys.x * pace, keys.y * pace};
    for (entity *enemy = hero + FIRST_ENEMY; enemy < hero + FIRST_BULLET; enemy++) {
        double x = hero->position.x - enemy->position.x, y = hero->position.y - enemy->position.y;
        double scale = ENEMY_SPEED / fmax(sqrt(x * x + y * y), ENEMY_SPEED);
        enemy->desired_move = (abut_vec){x * scale, y * scale};
    }
    for (size_t i = FIRST_BULLET; i < BODIES; i++) {
        if (game.entities[i].steps_left > 0 && --game.entities[i].steps_left == 0) {
            retire_bullet(i);
        }
    }
}

// Bullets were added last, so a bullet is `b` in an event with an enemy. In an event with a wall,
// the bullet is `a` and `b` is 0.
static void handle_hits(void) {
    for (abut_event event = {0}; abut_world_next_event(game.world, &event);) {
        if (event.begin && event.category_b == BULLET &&
            game.entities[event.user_b].steps_left > 0) {
            int next = 20000 + game.kills++ % 4000; // The enemy respawns far out on the spiral.
            teleport((size_t)event.user_a, free_place(&next));
            retire_bullet((size_t)event.user_b);
            announce("shot an enemy");
        } else if (event.begin && event.category_a == BULLET && !event.b) {
            retire_bullet((size_t)event.user_a);
            announce("shot a wall");
        }
    }
}

static void step(input keys) {
    static abut_vec before[ENEMIES];
    for (int i = 0; (keys.held & ACTION) && i < SHOTS_A_STEP; i++) {
        shoot();
    }
    steer(keys);
    entity *all = game.entities;
    for (size_t i = 0; i < ENEMIES; i++) {
        before[i] = all[FIRST_ENEMY + i].position;
    }
    must(abut_world_advance(game.world, game.bodies, &all->position, &all->desired_move,
                            sizeof *all, BODIES, NULL));
    double travel = 0;
    for (size_t i = 0; i < ENEMIES; i++) {
        abut_vec at = all[FIRST_ENEMY + i].position;
        travel += fabs(at.x - before[i].x) + fabs(at.y - before[i].y);
    }
    if (travel < 0.02 * ENEMY_SPEED * ENEMIES) {
        announce("the horde is still");
    }
    handle_hits();
    game.camera.x += (all->position.x - game.camera.x) * 0.1;
    game.camera.y += (all->position.y - game.camera.y) * 0.1;
}

static void draw_tile(const screen *to, const abut_map_piece *piece, abut_bounds box) {
    (void)box;
    to->fill(to, &piece->piece, 0x8c92b0);
}

static void draw(screen *to) {
    static const uint32_t greens[] = {0x4f9e52, 0x62b356, 0x3f8a56};
    to->corner = (abut_vec){game.camera.x - to->size.x / 2, game.camera.y - to->size.y / 2};
    paint_pieces(to, game.map, draw_tile);
    for (size_t i = BODIES; i-- > 0;) {
        const entity *self = &game.entities[i];
        abut_vec at = self->position;
        if (fabs(at.x - game.camera.x) > to->size.x / 2 + self->radius ||
            fabs(at.y - game.camera.y) > to->size.y / 2 + self->radius) {
            continue;
        }
        if (i == 0 || self->steps_left > 0) {
            paint_disc(to, at.x, at.y, self->radius, i == 0 ? 0xffc53d : 0xffffff);
        } else if (i < FIRST_BULLET && is_brute(i)) {
            paint_box(to, at.x, at.y, 2 * self->radius, 2 * self->radius, 0xb8504a);
        } else if (i < FIRST_BULLET) {
            paint_disc(to, at.x, at.y, self->radius, greens[i % 3]);
        }
    }
}

const example horde = {"horde", {400, 260}, start, step, draw, stop, .crowded = true};
