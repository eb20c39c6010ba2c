// Artillery: lob grenades at three robots, and dig through the hills that shield them.
//
// The ground is a layer of one-pixel cells, of which the game keeps no copy. Every hitbox is traced
// from the sprite that is drawn for it.
#include "host/host.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 480, HEIGHT = 270 };
enum { GROUND = 1, HERO = 2, ROBOT = 4, GRENADE = 8 };
enum { ROBOTS = 3, FUSE = 100, BLAST_RADIUS = 24, MOST_CLODS = 64, SPRITE_SIDE = 16 };

static const double gravity = 0.12, walk_speed = 1, throw_speed = 4.5, bounciness = 0.5;

// clang-format off
static const char *const hero_art[] = {
    "   ####   ",
    "  ######  ",
    "  #oooo#  ",
    "  #oooo#  ",
    " ######## ",
    "##########",
    "##########",
    "##########",
    " ######## ",
    " ######## ",
    " ###  ### ",
    " ###  ### ", NULL};
static const char *const robot_art[] = {
    "  #      #  ",
    "   #    #   ",
    "  ########  ",
    "  #oo##oo#  ",
    "  ########  ",
    "#    ##    #",
    "############",
    "   ######   ",
    "   ######   ",
    "   #    #   ",
    "  ##    ##  ", NULL};
static const char *const grenade_art[] = {
    " ## ",
    "#o##",
    "####",
    " ## ", NULL};
// clang-format on

typedef struct actor {
    abut_body body; // 0 if it is not in play.
    abut_vec at, velocity;
} actor;

static struct state {
    abut_map *map;
    abut_layer ground;
    abut_world *world;
    actor hero, grenade, robots[ROBOTS], clods[MOST_CLODS];
    double facing, aim; // The aim is in radians above the horizontal.
    int fuse, robots_left, next_clod;
} game;

static abut_vec size_of(const char *const *art) {
    abut_vec size = {(double)strlen(art[0]), 0};
    for (; *art; art++) {
        size.y++;
    }
    return size;
}

// Adds a body whose shape is traced from a sprite, with its origin in the sprite's middle.
static actor spawn(const char *const *art, abut_fit fit, abut_vec at, uint32_t category) {
    uint8_t alpha[SPRITE_SIDE][SPRITE_SIDE] = {{0}};
    for (size_t y = 0; art[y]; y++) {
        for (size_t x = 0; art[y][x]; x++) {
            alpha[y][x] = art[y][x] == ' ' ? 0 : 255;
        }
    }
    abut_mask mask = {.alpha = &alpha[0][0], .width = SPRITE_SIDE, .height = SPRITE_SIDE};
    abut_trace_desc desc = {.fit = fit, .origin = {size_of(art).x / 2, size_of(art).y / 2}};
    abut_shape hitbox = abut_trace(&mask, &desc, NULL);
    must(hitbox.status);
    abut_body_desc body = {.shape = &hitbox, .pose.at = at, .category = category};
    body.ignore = category == ROBOT ? 0 : (HERO | GRENADE) ^ category;
    actor spawned = {.body = add_body(game.world, &body), .at = at};
    abut_shape_release(&hitbox);
    return spawned;
}

static running_game start(void) {
    static uint8_t alpha[HEIGHT][WIDTH];
    for (int x = 0; x < WIDTH; x++) {
        double top = 175 + 30 * abut_turn(x / 45.0).x + 5 * abut_turn(x / 17.0).y;
        for (int y = 0; y < HEIGHT; y++) {
            alpha[y][x] = y > top ? 255 : 0;
        }
    }
    abut_error error;
    game = (struct state){.facing = 1, .aim = 0.7, .robots_left = ROBOTS};
    game.map = abut_map_create(NULL, &error);
    must_have(game.map, &error);
    abut_mask mask = {.alpha = &alpha[0][0], .width = WIDTH, .height = HEIGHT};
    abut_layer_desc walled = {.solid_beyond = ABUT_LEFT | ABUT_RIGHT | ABUT_BOTTOM};
    game.ground = abut_map_add_mask_layer(game.map, &mask, &walled, &error);
    must_have(game.ground, &error);
    game.world = abut_world_create(&(abut_world_desc){.map = game.map}, &error);
    must_have(game.world, &error);
    game.hero = spawn(hero_art, ABUT_FIT_BOX, (abut_vec){30, 120}, HERO);
    for (int i = 0; i < ROBOTS; i++) {
        game.robots[i] = spawn(robot_art, ABUT_FIT_PIXELS, (abut_vec){260 + 90 * i, 100}, ROBOT);
    }
    return (running_game){game.world, game.hero.body};
}

static void stop(void) {
    abut_world_destroy(game.world);
    abut_map_destroy(game.map);
}

static abut_move_result fall(actor *self, const abut_move_desc *desc) {
    self->velocity.y += gravity;
    abut_move_result moved = abut_move_body(game.world, self->body, self->velocity, desc);
    must(moved.status);
    self->at = moved.position;
    return moved;
}

// `step` and `snap` take a walker up and down the stairs between pixels.
static void walk(actor *self) {
    const abut_move_desc walking = {.up = {0, -1}, .step = 3, .snap = 3};
    self->velocity.y = fall(self, &walking).deflected.y;
}

// Each run of cells that a blast removes becomes a clod of earth, which only falls and is drawn.
static void throw_clod(void *context, const abut_cell_run *run) {
    const abut_vec *centre = context;
    abut_vec at = {run->first.x + run->count * (run->first.y % 5) / 4.0, run->first.y};
    game.clods[game.next_clod++ % MOST_CLODS] =
        (actor){.at = at, .velocity = {(at.x - centre->x) / 16, (at.y - centre->y) / 16 - 3}};
}

static void remove_actor(actor *self) {
    must(abut_world_remove(game.world, self->body, NULL));
    self->body = 0;
}

static void explode(void) {
    abut_shape blast = abut_circle(BLAST_RADIUS);
    abut_pose at = {.at = game.grenade.at};
    remove_actor(&game.grenade);
    abut_edit_desc debris = {.changed = throw_clod, .context = &at.at};
    abut_edited crater = abut_map_carve(game.map, game.ground, &blast, at, &debris, NULL);
    must(crater.status);
    announce(crater.count > 0 ? "dug a crater" : "burst in the air");
    for (actor *robot = game.robots; robot < game.robots + ROBOTS; robot++) {
        abut_body_desc hitbox;
        if (robot->body && abut_world_get(game.world, robot->body, &hitbox, NULL) == ABUT_OK &&
            abut_overlap(&blast, at, hitbox.shape, hitbox.pose).hit) {
            remove_actor(robot);
            announce(--game.robots_left > 0 ? "hit a robot" : "hit every robot");
        }
    }
}

// A pixel's own faces look only up, down, left or right. So the move slides, and the grenade's
// velocity is reflected in the smoothed normal.
static void fly(actor *grenade) {
    abut_move_hit hit;
    abut_move_result moved = fall(grenade, &(abut_move_desc){.hits = &hit, .hit_capacity = 1});
    if (--game.fuse == 0 || (moved.hit_count > 0 && hit.found.category == ROBOT)) {
        explode();
    } else if (moved.hit_count > 0) {
        abut_smooth_normal smooth = abut_map_smooth_normal(game.map, hit.point, 6, NULL);
        abut_vec normal = smooth.found ? smooth.normal : hit.normal, *velocity = &grenade->velocity;
        double into = fmin(velocity->x * normal.x + velocity->y * normal.y, 0);
        velocity->x = 0.9 * (velocity->x - (1 + bounciness) * into * normal.x);
        velocity->y = 0.9 * (velocity->y - (1 + bounciness) * into * normal.y);
        announce(into < -1 ? "a grenade bounced" : "a grenade rolled");
    }
}

static abut_vec along_aim(abut_vec from, double length) {
    abut_vec turn = abut_turn(game.aim);
    return (abut_vec){from.x + game.facing * length * turn.x, from.y - length * turn.y};
}

static void step(input keys) {
    game.facing = keys.x != 0 ? keys.x : game.facing;
    game.aim = fmin(fmax(game.aim - 0.03 * keys.y, -1.5), 1.5);
    game.hero.velocity.x = keys.x * walk_speed;
    walk(&game.hero);
    if ((keys.pressed & ACTION) && !game.grenade.body) {
        game.grenade = spawn(grenade_art, ABUT_FIT_CIRCLE, game.hero.at, GRENADE);
        game.grenade.velocity = along_aim((abut_vec){0, 0}, throw_speed);
        game.fuse = FUSE;
    }
    if (game.grenade.body) {
        fly(&game.grenade);
    }
    for (actor *robot = game.robots; robot < game.robots + ROBOTS; robot++) {
        if (robot->body) {
            walk(robot);
        }
    }
    for (actor *clod = game.clods; clod < game.clods + MOST_CLODS; clod++) {
        clod->velocity.y += gravity;
        clod->at = (abut_vec){clod->at.x + clod->velocity.x, clod->at.y + clod->velocity.y};
    }
}

static void draw_sprite(const screen *to, const actor *self, const char *const *art,
                        uint32_t color) {
    abut_vec corner = {self->at.x - size_of(art).x / 2, self->at.y - size_of(art).y / 2};
    for (int y = 0; self->body && art[y]; y++) {
        for (int x = 0; art[y][x]; x++) {
            if (art[y][x] != ' ') {
                paint_box(to, corner.x + x + 0.5, corner.y + y + 0.5, 1, 1,
                          art[y][x] == 'o' ? 0xffe9b0 : color);
            }
        }
    }
}

static void draw_earth(void *context, const abut_piece *piece, abut_ink ink) {
    const screen *to = context;
    (void)ink;
    to->fill(to, piece, 0x7a5230);
}

static void draw_grass(void *context, abut_vec from, abut_vec to, abut_ink ink) {
    (void)ink;
    if (from.x < to.x) { // Going right, the solid is below.
        paint_box(context, (from.x + to.x) / 2, from.y + 1, to.x - from.x, 2, 0x6fbf4a);
    }
}

static void draw(screen *to) {
    must(abut_draw_map(&(abut_canvas){.line = draw_grass, .piece = draw_earth, .context = to},
                       game.map, NULL));
    for (int i = 0; i < ROBOTS; i++) {
        draw_sprite(to, &game.robots[i], robot_art, 0xe8505b);
    }
    draw_sprite(to, &game.hero, hero_art, 0x4a7dff);
    draw_sprite(to, &game.grenade, grenade_art, 0xd0d4e0);
    abut_vec sight = along_aim(game.hero.at, 22);
    paint_disc(to, sight.x, sight.y, 1.5, 0xffe14d);
    for (int i = 0; i < MOST_CLODS && i < game.next_clod; i++) {
        paint_box(to, game.clods[i].at.x, game.clods[i].at.y, 2, 2, 0xa8784a);
    }
}

const example artillery = {"artillery", {WIDTH, HEIGHT}, start, step, draw, stop, .crowded = false};
