// Ramps: climb to the top of an arcade stage while barrels roll down it.
//
// The girders in ramps.tmx are partly filled tiles that rise a pixel at a time, which `step` and
// `snap` turn into a smooth walk. Where a ladder passes, the girder is open from below.
#include "host/host.h"

#include <abut/load.h>

enum { GIRDER = 1, LADDER = 2, HERO = 4, BARREL = 8, PRIZE = 16 };
enum { TILE = 8, LADDER_LAYER = 1, LADDER_TILE = 24 };
enum { MOST_BARRELS = 12, STEPS_PER_BARREL = 150 };

static const double gravity = 0.125, jump_speed = 2, walk_speed = 1, roll_speed = 1.25;
static const abut_vec hero_size = {8, 14};
static const abut_move_desc walking = {.up = {0, -1}, .step = 2, .snap = 2, .pixel = 1};

typedef struct actor {
    abut_body body; // 0 for a barrel that is not in play.
    abut_vec at, velocity, remainder;
    bool on_ground;
} actor;

static struct state {
    abut_level *level;
    abut_world *world;
    // Point objects of the level. Barrels come out of the chute and end in the drum.
    abut_vec hero_start, chute, drum, prize;
    actor hero, barrels[MOST_BARRELS];
    double facing;
    bool climbing, won;
    int clock;
} game;

static abut_vec find_place(const char *name) {
    const abut_object *object = abut_level_find(game.level, NULL, name, NULL);
    must(object ? ABUT_OK : ABUT_BAD_DATA);
    return object ? object->position : (abut_vec){0, 0};
}

static running_game start(void) {
    abut_error error;
    game = (struct state){.facing = 1};
    game.level = abut_level_load(EXAMPLES_FOLDER "/ramps.tmx", NULL, &error);
    must_have(game.level, &error);
    game.hero_start = find_place("start");
    game.chute = find_place("chute");
    game.drum = find_place("drum");
    game.prize = find_place("prize");
    abut_map *map = abut_level_map(game.level);
    abut_tile_desc ladder = {.passable = true, .category = LADDER};
    must(abut_map_define_tiles(map, LADDER_LAYER, LADDER_TILE, LADDER_TILE, &ladder, NULL));
    game.world = abut_world_create(&(abut_world_desc){.map = map}, &error);
    must_have(game.world, &error);

    abut_shape hero = abut_box(hero_size.x, hero_size.y), star = abut_circle(5);
    game.hero.at = game.hero_start;
    game.hero.body =
        add_body(game.world,
                 &(abut_body_desc){.shape = &hero, .pose.at = game.hero_start, .category = HERO});
    add_body(game.world,
             &(abut_body_desc){
                 .shape = &star, .pose.at = game.prize, .category = PRIZE, .sensor = true});
    return (running_game){game.world, game.hero.body};
}

static void stop(void) {
    abut_world_destroy(game.world);
    abut_level_destroy(game.level);
}

// Moves an actor by its velocity. Positions stay on whole pixels, and the fraction that is left is
// carried to the next step.
static abut_move_result move(actor *self, abut_drop drop) {
    abut_move_desc desc = walking;
    desc.remainder = self->remainder;
    desc.drop = drop;
    abut_move_result moved = abut_move_body(game.world, self->body, self->velocity, &desc);
    must(moved.status);
    self->at = moved.position;
    self->remainder = moved.remainder;
    self->velocity.y = moved.deflected.y;
    self->on_ground = moved.on_ground;
    return moved;
}

static void teleport_hero(abut_vec at) {
    game.hero = (actor){.body = game.hero.body, .at = at};
    must(abut_world_teleport(game.world, game.hero.body, (abut_pose){.at = at}, NULL));
}

static void take_ladder(input keys) {
    abut_prober from = {.body = game.hero.body};
    abut_probe_result ladder = abut_probe_ladder(game.world, from, LADDER, &walking);
    must(ladder.status);
    bool leads_up = ladder.height > TILE;
    if (ladder.hit && ladder.distance <= 4 && leads_up == (keys.y < 0)) {
        game.hero.velocity = (abut_vec){ladder.position.x - game.hero.at.x, 0};
        game.hero.remainder = (abut_vec){0, 0};
        move(&game.hero, ABUT_DROP_NONE);
        game.climbing = true;
    }
}

static void climb(input keys) {
    game.hero.velocity = (abut_vec){0, keys.y};
    move(&game.hero, keys.y > 0 ? ABUT_DROP_UNDERFOOT : ABUT_DROP_NONE);
    if (game.hero.on_ground) {
        game.climbing = false;
        game.hero.velocity.y = 0;
        announce(keys.y < 0 ? "climbed up" : "climbed down");
    }
}

static void walk(input keys) {
    actor *hero = &game.hero;
    hero->velocity.y += gravity;
    if (hero->on_ground) { // As in the arcade, a jump cannot be steered.
        hero->velocity.x = keys.x * walk_speed;
        hero->velocity.y = keys.pressed & ACTION ? -jump_speed : hero->velocity.y;
        game.facing = keys.x != 0 ? keys.x : game.facing;
    }
    move(hero, ABUT_DROP_NONE);

    abut_world_query barrels = {.filter = {.ignore = HERO, .sense = BARREL}};
    abut_world_hit below = abut_world_ray(game.world, hero->at, (abut_vec){0, 24}, &barrels);
    if (!hero->on_ground && !below.inside && below.found.category == BARREL) {
        announce("jumped a barrel");
    }
}

static void roll(actor *barrel) {
    barrel->velocity.y += gravity;
    abut_move_result moved = move(barrel, ABUT_DROP_NONE);
    if (barrel->velocity.x < 0 ? moved.on_left_wall : moved.on_right_wall) {
        barrel->velocity.x = -barrel->velocity.x;
    }
    if (barrel->at.x <= game.drum.x && barrel->at.y >= game.drum.y) {
        must(abut_world_remove(game.world, barrel->body, NULL));
        barrel->body = 0;
        announce("a barrel reached the drum");
    }
}

static void roll_barrels(void) {
    actor *next = &game.barrels[game.clock / STEPS_PER_BARREL % MOST_BARRELS];
    if (game.clock % STEPS_PER_BARREL == 0 && !next->body && !game.won) {
        abut_shape round = abut_circle(4);
        abut_body_desc desc = {
            .shape = &round, .pose.at = game.chute, .category = BARREL, .sensor = true};
        *next = (actor){.body = add_body(game.world, &desc), .velocity.x = -roll_speed};
    }
    for (int i = 0; i < MOST_BARRELS; i++) {
        if (game.barrels[i].body) {
            roll(&game.barrels[i]);
        }
    }
}

static void meet_hero(uint32_t category) {
    if (category == PRIZE) {
        game.won = true;
        announce("reached the top");
    } else {
        teleport_hero(game.hero_start);
        game.climbing = false;
        announce("hit by a barrel");
    }
}

static void step(input keys) {
    if (!game.climbing && game.hero.on_ground && keys.y != 0) {
        take_ladder(keys);
    }
    if (game.climbing) {
        climb(keys);
    } else {
        walk(keys);
    }
    roll_barrels();
    must(abut_world_step(game.world, NULL));
    for (abut_event event = {0}; abut_world_next_event(game.world, &event);) {
        if (event.begin && event.a == game.hero.body) { // The first body added is always `a`.
            meet_hero(event.category_b);
        }
    }
    game.clock++;
}

static void draw_tile(const screen *to, const abut_map_piece *piece, abut_bounds box) {
    double x = box.min.x + TILE / 2.0, y = box.min.y + TILE / 2.0;
    if (piece->tile.category == LADDER) {
        paint_box(to, x - 3.5, y, 1, TILE, 0x4fd8e8);
        paint_box(to, x + 3.5, y, 1, TILE, 0x4fd8e8);
        paint_box(to, x, y - 1.5, TILE, 1, 0x4fd8e8);
        paint_box(to, x, y + 2.5, TILE, 1, 0x4fd8e8);
    } else if (piece->faces_off) {
        paint_box(to, x, box.min.y + 1, TILE, 2, 0xff8fa8);
    } else {
        to->fill(to, &piece->piece, piece->tile.cell.x % 2 ? 0xd8305c : 0xb82450);
    }
}

static void draw(screen *to) {
    paint_pieces(to, abut_level_map(game.level), draw_tile);
    paint_outline(to, abut_level_map(game.level), true, 0xff8fa8);
    for (int i = 0; i < MOST_BARRELS; i++) {
        abut_vec at = game.barrels[i].at, spoke = abut_turn(at.x / 4);
        if (game.barrels[i].body) {
            paint_disc(to, at.x, at.y, 4, 0xe89a3c);
            paint_disc(to, at.x + 2 * spoke.x, at.y + 2 * spoke.y, 1.2, 0x6b3a14);
        }
    }
    paint_box(to, game.chute.x + 2, game.chute.y - 4, 20, 12, 0x8a8fa8);
    paint_box(to, game.drum.x, game.drum.y, 14, 16, 0x3858d8);
    paint_box(to, game.drum.x, game.drum.y - 3, 14, 2, 0xa8c0ff);
    paint_disc(to, game.prize.x, game.prize.y, game.won ? 8 : 5, game.won ? 0x7dff8a : 0xffe14d);
    paint_figure(to, game.hero.at, hero_size, game.facing, 0x4a7dff);
}

const example ramps = {"ramps", {240, 288}, start, step, draw, stop, .crowded = false};
