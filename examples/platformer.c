// Platformer: slopes, planks, a tunnel to crawl through, a crusher, a crate, a ledge, lifts and a
// shaft to wall-jump up. Each coin is also a checkpoint.
#include "host/host.h"

#include <math.h>
#include <string.h>

enum { TILE = 16, COLUMNS = 62, ROWS = 16, MOST_HITS = 16 };
enum { GROUND = 1, PLANK = 2, SPIKES = 4, COIN = 8, FLAG = 16, CRATE = 32, LIFT = 64, HERO = 128 };

// A tile's id is its mark's place in `marks`, from 1.
static const char marks[] = "#/`=^oF";
static const abut_tile_desc tiles[] = {
    {.category = GROUND},
    {.category = GROUND, .slope = {0, TILE}},
    {.category = GROUND, .slope = {TILE, 0}},
    {.category = PLANK, .gaps.bottom = 12, .faces_off = ABUT_PLANK},
    {.category = SPIKES, .gaps.top = 8, .passable = true},
    {.category = COIN, .gaps = {4, 4, 4, 4}, .passable = true},
    {.category = FLAG, .passable = true},
};
// clang-format off
static const char plan[ROWS][COLUMNS + 1] = {
    "                                              #               ",
    "                                              #               ",
    "                                              #    o          ",
    "                                              #   ###         ",
    "                                              #   ###         ",
    "                                              #   ###         ",
    "                  #########                   #   ###         ",
    "                  #########                   #   ###         ",
    "                  ####                            ###         ",
    "              o   ####            o          o    ###         ",
    "             ===  ####           ###        #########         ",
    "       o          ####           ###        #########         ",
    "      /##`   ===  ####           ###        #########         ",
    "     /####`           o          ###^^^^^^^^#########    o  F ",
    "##############################################################",
    "##############################################################",
};
// clang-format on

static const double gravity = 0.25, run_speed = 2, jump_speed = 4.5, fall_speed = 6;
static const abut_vec standing = {10, 22}, crouching = {10, 12}, crate_start = {472, 216};
static const abut_move_desc walking = {.up = {0, -1}, .snap = 4, .step = 3, .nudge = 3};

// It rests, goes for `steps` steps, rests again and comes back.
typedef struct machine {
    abut_vec start, size, velocity;
    int steps;
    bool lift; // A lift can be jumped through from below. The other kind crushes.
} machine;

enum { MACHINES = 3, REST_STEPS = 40 };
static const machine machines[MACHINES] = {
    {{400, 144}, {32, 32}, {0, 2}, 32, false},
    {{592, 163}, {32, 6}, {1, 0}, 96, true},
    {{864, 51}, {32, 6}, {0, 1.25}, 128, true},
};

static struct state {
    abut_map *map;
    abut_layer layer;
    abut_world *world;
    abut_body hero, crate, machines[MACHINES];
    abut_vec velocity, checkpoint; // The checkpoint is where the feet go.
    abut_move_result moved;        // The hero's last move.
    double facing, crate_fall;
    bool crouched, hanging, won;
    int clock, coins;
    int grace; // Steps left in which to jump after leaving the ground.
} game;

static void build_map(void) {
    abut_error error;
    game.map = abut_map_create(NULL, &error);
    must_have(game.map, &error);
    abut_layer_desc grid = {.cell_size = {TILE, TILE},
                            .width = COLUMNS,
                            .height = ROWS,
                            .solid_beyond = ABUT_LEFT | ABUT_RIGHT};
    game.layer = abut_map_add_layer(game.map, &grid, &error);
    must_have(game.layer, &error);
    for (uint32_t id = 1; id <= sizeof tiles / sizeof *tiles; id++) {
        must(abut_map_define_tiles(game.map, game.layer, id, id, &tiles[id - 1], NULL));
    }
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            const char *mark = strchr(marks, plan[y][x]);
            uint32_t id = mark ? (uint32_t)(mark - marks) + 1 : 0;
            must(abut_map_set_cell(game.map, game.layer, (abut_cell){x, y}, id, NULL));
        }
    }
}

static abut_body add_box(abut_vec at, abut_vec size, abut_body_desc desc) {
    abut_shape box = abut_box(size.x, size.y);
    desc.shape = &box;
    desc.pose.at = at;
    return add_body(game.world, &desc);
}

static stage start(void) {
    game = (struct state){.facing = 1, .checkpoint = {40, 224}};
    build_map();
    abut_error error;
    game.world = abut_world_create(&(abut_world_desc){.map = game.map}, &error);
    must_have(game.world, &error);
    game.hero = add_box((abut_vec){40, 213}, standing, (abut_body_desc){.category = HERO});
    game.crate = add_box(crate_start, (abut_vec){TILE, TILE}, (abut_body_desc){.category = CRATE});
    for (int i = 0; i < MACHINES; i++) {
        abut_body_desc desc = {.is_static = true};
        if (machines[i].lift) {
            desc.category = LIFT;
            desc.faces_off = ABUT_PLANK;
        }
        game.machines[i] = add_box(machines[i].start, machines[i].size, desc);
    }
    return (stage){game.world, game.hero};
}

static void stop(void) {
    abut_world_destroy(game.world);
    abut_map_destroy(game.map);
}

static void die(const char *how) {
    abut_vec at = game.checkpoint;
    at.y -= (game.crouched ? crouching.y : standing.y) / 2;
    must(abut_world_teleport(game.world, game.hero, (abut_pose){.at = at}, NULL));
    game.velocity = (abut_vec){0, 0};
    game.hanging = false;
    announce(how);
}

static void run_machine(const machine *it, abut_body body) {
    int leg = it->steps + REST_STEPS;
    if (game.clock % leg < REST_STEPS) {
        return;
    }
    double way = game.clock / leg % 2 ? -1 : 1;
    abut_vec delta = {way * it->velocity.x, way * it->velocity.y};
    abut_passenger aboard[2];
    abut_platform_result moved = abut_move_platform(game.world, body, delta, aboard, 2, &walking);
    must(moved.status);
    for (uint32_t i = 0; i < moved.count; i++) {
        if (aboard[i].body == game.hero && aboard[i].crushed) {
            die("crushed");
        } else if (aboard[i].crushed) {
            must(abut_world_teleport(game.world, game.crate, (abut_pose){.at = crate_start}, NULL));
        } else if (aboard[i].body == game.hero && aboard[i].rides) {
            announce(delta.x != 0 ? "rode the ferry" : "rode the lift");
        }
    }
}

// The feet stay put. Under a low ceiling the hero is refused, and stays down.
static void crouch(bool down) {
    if (down == game.crouched) {
        return;
    }
    abut_shape to = abut_box(standing.x, down ? crouching.y : standing.y);
    abut_reshape_result changed =
        abut_reshape_body(game.world, game.hero, &to, (abut_vec){0, 1}, false, &walking);
    must(changed.status);
    if (changed.blocked) {
        announce("no room to stand");
    } else {
        game.crouched = down;
    }
}

// A falling hero catches a ledge that passes the hands.
static void grab_ledge(input keys) {
    if (keys.x == 0 || game.velocity.y < 0 || game.moved.on_ground || game.crouched) {
        return;
    }
    abut_probe_result ledge = abut_probe_ledge(game.world, (abut_prober){.body = game.hero},
                                               (abut_vec){keys.x, 0}, standing.y - 2, &walking);
    must(ledge.status);
    if (ledge.hit && !ledge.found.body && ledge.height >= standing.y - 2 - fall_speed) {
        game.hanging = true;
        game.velocity = (abut_vec){0, 0};
        announce("grabbed a ledge");
    }
}

static void jump(void) {
    if (game.grace > 0 || game.hanging) {
        game.velocity.y = -jump_speed;
        game.grace = 0;
        game.hanging = false;
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        abut_prober from = {.body = game.hero};
        if (abut_probe_wall(game.world, from, (abut_vec){3 * side, 0}, &walking).hit) {
            game.velocity = (abut_vec){-side * run_speed, -jump_speed};
            announce("wall jump");
        }
    }
}

static void steer(input keys) {
    double wish = keys.x * (game.crouched ? run_speed / 2 : run_speed);
    double grip = game.moved.on_ground ? 0.5 : 0.125;
    game.velocity.x += fmin(fmax(wish - game.velocity.x, -grip), grip);
    game.facing = keys.x != 0 ? keys.x : game.facing;

    bool cuts_jump = game.velocity.y < 0 && !(keys.held & ACTION);
    bool slides = keys.x < 0 ? game.moved.on_left_wall : keys.x > 0 && game.moved.on_right_wall;
    game.velocity.y += cuts_jump ? 2 * gravity : gravity;
    game.velocity.y = fmin(game.velocity.y, slides ? 1.5 : fall_speed);
}

static void touch(const abut_move_hit *hit) {
    abut_cell cell = hit->found.tile.cell;
    if (hit->found.category == COIN) {
        must(abut_map_set_cell(game.map, game.layer, cell, 0, NULL));
        game.checkpoint = (abut_vec){(cell.x + 0.5) * TILE, (cell.y + 1) * TILE};
        announce(++game.coins == 7 ? "every coin" : "a coin");
    } else if (hit->found.category == SPIKES) {
        die("spiked");
    } else if (hit->found.category == FLAG) {
        game.won = true;
        announce("reached the flag");
    } else if (hit->response == ABUT_PUSH) {
        announce("pushed the crate");
    }
}

static void move_hero(bool drops) {
    abut_move_hit hits[MOST_HITS];
    abut_move_desc how = walking;
    how.cross = COIN | SPIKES | FLAG;
    how.push = CRATE;
    how.drop = drops ? ABUT_DROP_UNDERFOOT : ABUT_DROP_NONE;
    how.hits = hits;
    how.hit_capacity = MOST_HITS;
    game.moved = abut_move_body(game.world, game.hero, game.velocity, &how);
    must(game.moved.status);
    game.velocity = game.moved.deflected;
    game.grace = game.moved.on_ground ? 6 : game.grace - (game.grace > 0);
    if (game.moved.ground.normal.x != 0) {
        announce(game.moved.ground.normal.x * game.facing < 0 ? "uphill" : "downhill");
    }
    for (uint32_t i = 0; i < game.moved.hit_count; i++) {
        touch(&hits[i]);
    }
}

static void step(input keys) {
    for (int i = 0; i < MACHINES; i++) {
        run_machine(&machines[i], game.machines[i]);
    }
    abut_move_result crate =
        abut_move_body(game.world, game.crate, (abut_vec){0, game.crate_fall + gravity}, &walking);
    must(crate.status);
    game.crate_fall = crate.deflected.y;

    crouch(keys.y > 0 && game.moved.on_ground);
    game.hanging = game.hanging && keys.y <= 0 && keys.x != -game.facing;
    if (!game.hanging) {
        steer(keys);
        grab_ledge(keys);
    }
    bool on_plank = game.moved.ground.found.category & (PLANK | LIFT);
    bool drops = (keys.pressed & ACTION) && keys.y > 0 && on_plank;
    if (drops) {
        announce("dropped through a plank");
    } else if (keys.pressed & ACTION) {
        jump();
    }
    move_hero(drops);
    game.clock++;
}

static void draw_tile(const screen *to, const abut_map_piece *piece, abut_bounds box) {
    double x = (box.min.x + box.max.x) / 2, y = (box.min.y + box.max.y) / 2;
    uint32_t category = piece->tile.category;
    if (category == COIN) {
        paint_disc(to, x, y, 4, 0xffd23d);
        paint_box(to, x, y, 1, 4, 0xc8901c);
    } else if (category == SPIKES) {
        for (int i = -4; i <= 4; i += 8) {
            abut_vec spike[] = {{x + i, y - 4}, {x + i + 4, y + 4}, {x + i - 4, y + 4}};
            to->fill(to, &(abut_piece){.vertices = spike, .count = 3}, 0xf0566a);
        }
    } else if (category == FLAG) {
        paint_box(to, x, y - 8, 2, 32, 0xf0f0f0);
        paint_box(to, x + 7, y - 19, 12, 9, game.won ? 0x7dff8a : 0xf0566a);
    } else {
        to->fill(to, &piece->piece, category == PLANK ? 0xd9a066 : 0x5a4650);
    }
}

static void draw(screen *to) {
    abut_vec hero = position_of(game.world, game.hero), crate = position_of(game.world, game.crate);
    double scroll = fmin(fmax(hero.x - to->size.x / 2, 0), COLUMNS * TILE - to->size.x);
    paint_box(to, to->size.x / 2, to->size.y / 2, to->size.x, to->size.y, 0x27365c);
    for (int i = 0; i < 6; i++) {
        paint_disc(to, 130 * i - scroll / 4, 250 + i % 2 * 30, 110, 0x30446e);
    }
    to->corner.x = scroll;
    paint_pieces(to, game.map, draw_tile);
    paint_outline(to, game.map, true, 0x74d068);
    for (int i = 0; i < MACHINES; i++) {
        const machine *it = &machines[i];
        abut_vec at = position_of(game.world, game.machines[i]);
        if (!it->lift) {
            paint_box(to, at.x, (at.y + 128) / 2, 6, at.y - 128, 0x6a7088);
        }
        paint_box(to, at.x, at.y, it->size.x, it->size.y, it->lift ? 0x5cc8f0 : 0x9aa0b8);
    }
    paint_box(to, crate.x, crate.y, TILE, TILE, 0xd9a066);
    paint_box(to, crate.x, crate.y, TILE - 5, TILE - 5, 0xa8703c);
    paint_figure(to, hero, game.crouched ? crouching : standing, game.facing, 0xf07a3c);
    for (int i = 0; i < game.coins; i++) {
        paint_disc(to, scroll + 10 + 10 * i, 10, 4, 0xffd23d);
    }
}

const example platformer = {"platformer", {400, 256}, start, step, draw, stop};
