// Cave: dig for gems, seen from above.
//
// An entity is an index into arrays, and each system is a loop over them. Collision is one system:
// it moves the entities in world coordinates. Only drawing knows of the camera.
#include "host/host.h"

#include <math.h>
#include <string.h>

enum { TILE = 16, COLUMNS = 40, ROWS = 20, MOST_ENTITIES = 64 };
enum { ROCK = 1, EARTH = 2 };                                   // Tile ids.
enum { MINER = 2, SLIME = 4, BOULDER = 8, BAT = 16, GEM = 32 }; // Categories; walls are 1.

// The rows are in a file of their own, which the playground reads too.
// # rock, % earth, m miner, s slime, o boulder, b bat, * gem
static const char layout[ROWS][COLUMNS + 1] = {
#include "cave_layout.txt"
};

static struct state {
    abut_map *map;
    abut_layer layer;
    abut_world *world;
    abut_vec facing, camera;
    int gems, gems_found;

    // The components. Entity 0 is the miner.
    size_t count;
    uint32_t kind[MOST_ENTITIES];
    abut_body body[MOST_ENTITIES];
    abut_vec position[MOST_ENTITIES], velocity[MOST_ENTITIES];
} game;

static void spawn(uint32_t kind, abut_vec at, double radius) {
    abut_shape shape = abut_circle(radius);
    size_t i = game.count++;
    game.kind[i] = kind;
    game.position[i] = at;
    game.velocity[i] = kind == BAT ? (abut_vec){1, 0.75} : (abut_vec){0, 0};
    game.body[i] = add_body(game.world, &(abut_body_desc){
                                            .shape = &shape,
                                            .pose.at = at,
                                            .category = kind,
                                            .ignore = kind == BAT ? SLIME | BOULDER : 0,
                                            .sensor = kind == BAT || kind == GEM,
                                        });
}

static void despawn(size_t i) {
    must(abut_world_remove(game.world, game.body[i], NULL));
    size_t last = --game.count;
    game.kind[i] = game.kind[last];
    game.body[i] = game.body[last];
    game.position[i] = game.position[last];
    game.velocity[i] = game.velocity[last];
}

static void place_mark(char mark, abut_cell cell) {
    abut_vec at = abut_map_to_world(game.map, game.layer, (abut_vec){cell.x + 0.5, cell.y + 0.5});
    switch (mark) {
    case '#':
    case '%':
        must(abut_map_set_cell(game.map, game.layer, cell, mark == '#' ? ROCK : EARTH, NULL));
        break;
    case 'm':
        spawn(MINER, at, 6);
        break;
    case 's':
        spawn(SLIME, at, 5);
        break;
    case 'o':
        spawn(BOULDER, at, 7);
        break;
    case 'b':
        spawn(BAT, at, 3);
        break;
    case '*':
        spawn(GEM, at, 5);
        game.gems++;
        break;
    default:
        break;
    }
}

// Places every cell of the layout whose character is one of `marks`, row by row.
static void place_marks(const char *marks) {
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            if (strchr(marks, layout[y][x])) {
                place_mark(layout[y][x], (abut_cell){x, y});
            }
        }
    }
}

static running_game start(void) {
    abut_error error;
    game = (struct state){.facing = {1, 0}, .map = abut_map_create(NULL, &error)};
    must_have(game.map, &error);
    abut_layer_desc grid = {.cell_size = {TILE, TILE}, .width = COLUMNS, .height = ROWS};
    game.layer = abut_map_add_layer(game.map, &grid, &error);
    must_have(game.layer, &error);
    game.world = abut_world_create(&(abut_world_desc){.map = game.map}, &error);
    must_have(game.world, &error);

    place_marks("m"); // The miner goes first, so as to be entity 0.
    place_marks("#%sob*");
    game.camera = game.position[0];
    return (running_game){game.world, game.body[0]};
}

static void stop(void) {
    abut_world_destroy(game.world);
    abut_map_destroy(game.map);
}

static abut_vec scaled(abut_vec v, double factor) { return (abut_vec){v.x * factor, v.y * factor}; }
static abut_vec minus(abut_vec a, abut_vec b) { return (abut_vec){a.x - b.x, a.y - b.y}; }
static abut_vec eased(abut_vec from, abut_vec to, double fraction) {
    return minus(from, scaled(minus(from, to), fraction));
}

static void control_system(input keys) {
    abut_vec direction =
        scaled((abut_vec){keys.x, keys.y}, keys.x != 0 && keys.y != 0 ? sqrt(0.5) : 1);
    game.facing = keys.x != 0 || keys.y != 0 ? direction : game.facing;
    game.velocity[0] = eased(game.velocity[0], scaled(direction, 1.5), 0.25);
}

// Digs out the earth in front of the miner. An edit to the map takes effect at once, with nothing
// to rebuild.
static void dig_system(input keys) {
    abut_shape pick = abut_circle(2);
    abut_pose from = {.at = game.position[0]};
    abut_map_hit wall = abut_map_cast(game.map, &pick, from, scaled(game.facing, 8), NULL);
    must(wall.status);
    if ((keys.held & ACTION) && wall.hit && wall.tile.id == EARTH) {
        must(abut_map_set_cell(game.map, game.layer, wall.tile.cell, 0, NULL));
        announce("dug");
    }
}

// Slimes follow the miner while they have a line of sight.
static void slime_system(void) {
    for (size_t i = 0; i < game.count; i++) {
        if (game.kind[i] == SLIME) {
            abut_vec offset = minus(game.position[0], game.position[i]);
            double distance = sqrt(offset.x * offset.x + offset.y * offset.y);
            bool follows = distance > 28 && distance < 120 &&
                           !abut_map_ray_any(game.map, game.position[i], offset, NULL).hit;
            game.velocity[i] = scaled(offset, follows ? 0.6 / distance : 0);
        }
    }
}

static void collision_system(void) {
    // With `nudge`, a walk that just misses a tunnel's mouth slips into it.
    static const abut_move_desc mining = {.push = BOULDER | SLIME, .nudge = 4};
    static const abut_move_desc flying = {.response = ABUT_BOUNCE};
    for (size_t i = 0; i < game.count; i++) {
        const abut_move_desc *desc = game.kind[i] == BAT ? &flying : &mining;
        abut_move_result moved = abut_move_body(game.world, game.body[i], game.velocity[i], desc);
        must(moved.status);
        if (game.kind[i] == BAT && moved.deflected.x * game.velocity[i].x < 0) {
            announce("a bat turned");
        } else if (game.kind[i] == BOULDER && moved.position.x != game.position[i].x) {
            announce("pushed a boulder");
        }
        game.velocity[i] = game.kind[i] == BAT ? moved.deflected : game.velocity[i];
    }
    // A body that was pushed after its own move is no longer where that move's result said, so read
    // every position back from the world.
    must(abut_world_get_positions(game.world, game.body, game.position, 0, game.count, NULL));
    must(abut_world_step(game.world, NULL));
}

static void pickup_system(void) {
    for (abut_event event = {0}; abut_world_next_event(game.world, &event);) {
        // The miner was added first, so it is `a` in each of its events.
        bool found = event.begin && event.category_a == MINER && event.category_b == GEM;
        for (size_t i = 1; found && i < game.count; i++) {
            if (game.body[i] == event.b) {
                despawn(i);
                announce(++game.gems_found == game.gems ? "found every gem" : "found a gem");
            }
        }
    }
}

static void step(input keys) {
    control_system(keys);
    dig_system(keys);
    slime_system();
    collision_system();
    pickup_system();
    game.camera = eased(game.camera, game.position[0], 0.1);
}

static void draw_tile(const screen *to, const abut_map_piece *piece, abut_bounds box) {
    bool earth = piece->tile.id == EARTH;
    int speck = (piece->tile.cell.x * 7 + piece->tile.cell.y * 13) % 9;
    to->fill(to, &piece->piece, earth ? 0x8a5a34 : 0x3c4058);
    paint_box(to, box.min.x + 4 + speck, box.min.y + 4 + speck * 4 % 9, 3, 2,
              earth ? 0x6e4526 : 0x33364b);
}

static void draw_gem(const screen *to, abut_vec at, uint32_t color) {
    abut_vec tips[] = {{at.x, at.y - 5}, {at.x + 4, at.y}, {at.x, at.y + 5}, {at.x - 4, at.y}};
    to->fill(to, &(abut_piece){.vertices = tips, .count = 4}, color);
}

static void draw_entity(const screen *to, uint32_t kind, abut_vec at) {
    if (kind == MINER) {
        paint_disc(to, at.x, at.y, 6, 0xffc53d);
        paint_disc(to, at.x + 4 * game.facing.x, at.y + 4 * game.facing.y, 2.5, 0xffffff);
    } else if (kind == SLIME) {
        paint_disc(to, at.x, at.y, 5, 0x6fdc6a);
        paint_box(to, at.x - 2, at.y - 1, 1, 2, 0x14301a);
        paint_box(to, at.x + 2, at.y - 1, 1, 2, 0x14301a);
    } else if (kind == BOULDER) {
        paint_disc(to, at.x, at.y, 7, 0x9298ac);
        paint_disc(to, at.x - 2, at.y - 2, 2.5, 0xb8bdcc);
    } else if (kind == BAT) {
        paint_box(to, at.x, at.y + (int)at.x / 6 % 2 * 2 - 1, 12, 2, 0x9a62d8);
        paint_disc(to, at.x, at.y, 3, 0xb884f0);
    } else {
        draw_gem(to, at, 0x4fe8e0);
    }
}

static void draw(screen *to) {
    to->corner.x = fmin(fmax(game.camera.x - to->size.x / 2, 0), COLUMNS * TILE - to->size.x);
    to->corner.y = fmin(fmax(game.camera.y - to->size.y / 2, 0), ROWS * TILE - to->size.y);
    paint_pieces(to, game.map, draw_tile);
    paint_outline(to, game.map, true, 0x7c7690);
    for (size_t i = game.count; i-- > 0;) {
        draw_entity(to, game.kind[i], game.position[i]);
    }
    to->corner = (abut_vec){0, 0};
    for (int i = 0; i < game.gems; i++) {
        draw_gem(to, (abut_vec){10 + 11 * i, 10}, i < game.gems_found ? 0x4fe8e0 : 0x767c98);
    }
}

const example cave = {"cave", {320, 208}, start, step, draw, stop, .crowded = false};
