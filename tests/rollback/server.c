// The native server of a two-player game, whose client is js/integration/tanks.js. It answers each
// line of its standard input with one line:
//
//   a key for each player   plays a frame, and prints the hash and each body's x and y
//   "save"                  prints a snapshot in hexadecimal
#include <abut/abut.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYERS = 2, COLUMNS = 16, ROWS = 12, CELL = 16, ROCK = 1, RAMP = 2, LAYER = 1 };
enum { LEFT = 'l', RIGHT = 'r', DIG = 'd', BUILD = 'b', CRATE = 'c' };
static const double STEER = 0.1, SPEED = 1.7, REACH = 30;

static abut_error error;

static void require(bool ok) {
    if (!ok) {
        (void)fprintf(stderr, "rollback-server: %s\n", error.message);
        _Exit(EXIT_FAILURE);
    }
}

static void must(abut_status status) { require(status == ABUT_OK); }

static abut_map *make_arena(void) {
    uint32_t cells[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        cells[i] = i % 7 == 0 ? (uint32_t)(ROCK + i % 2) : 0;
    }
    abut_layer_desc layer = {.cell_size = {CELL, CELL},
                             .width = COLUMNS,
                             .height = ROWS,
                             .cells = cells,
                             .solid_beyond = ABUT_ALL_SIDES};
    abut_map *map = abut_map_create(NULL, &error);
    require(map && abut_map_add_layer(map, &layer, &error));
    abut_tile_desc ramp = {.slope.right = CELL};
    must(abut_map_define_tiles(map, LAYER, RAMP, RAMP, &ramp, &error));
    return map;
}

static abut_body add(abut_world *world, abut_shape shape, abut_pose pose) {
    abut_body body =
        abut_world_add(world, &(abut_body_desc){.shape = &shape, .pose = pose}, &error);
    require(body != 0);
    return body;
}

static abut_pose pose_of(const abut_world *world, abut_body body) {
    abut_body_desc desc;
    must(abut_world_get(world, body, &desc, &error));
    return desc.pose;
}

static void edit_map(abut_map *map, abut_pose tank, char key) {
    if (key == DIG) {
        abut_vec ahead = {tank.turn.x * REACH, tank.turn.y * REACH};
        abut_map_hit wall = abut_map_ray(map, tank.at, ahead, NULL);
        if (wall.hit && wall.tile.id != 0) {
            must(abut_map_set_cell(map, LAYER, wall.tile.cell, 0, &error));
        }
    } else if (key == BUILD) {
        abut_tile behind =
            abut_map_tile_at(map, LAYER, abut_pose_apply(tank, (abut_vec){-REACH, 0}));
        if (behind.status == ABUT_OK) {
            must(abut_map_set_cell(map, LAYER, behind.cell, RAMP, &error));
        }
    }
}

static void drive(abut_world *world, abut_body tank, char key) {
    abut_pose pose = pose_of(world, tank);
    double steer = key == LEFT ? -STEER : key == RIGHT ? STEER : 0;
    pose.turn = abut_turn(abut_angle(pose.turn) + steer);
    must(abut_world_set_pose(world, tank, pose, &error));
    edit_map(abut_world_map(world), pose, key);
    if (key == CRATE) {
        add(world, abut_circle(3), pose);
    }
    abut_vec delta = {pose.turn.x * SPEED, pose.turn.y * SPEED};
    must(abut_move_body(world, tank, delta, &(abut_move_desc){.error = &error}).status);
}

static void print_state(const abut_world *world) {
    printf("%" PRIu64, abut_world_hash(world));
    for (abut_body body = abut_world_next(world, 0); body; body = abut_world_next(world, body)) {
        abut_vec at = pose_of(world, body).at;
        printf(" %.17g %.17g", at.x, at.y);
    }
}

static void print_snapshot(const abut_world *world) {
    abut_snapshot *snapshot = abut_snapshot_create(NULL, &error);
    require(snapshot != NULL);
    must(abut_world_save(world, snapshot, &error));
    static unsigned char bytes[1 << 16];
    size_t size = 0;
    must(abut_snapshot_write(snapshot, bytes, sizeof bytes, &size, &error));
    for (size_t i = 0; i < size; i++) {
        printf("%02x", bytes[i]);
    }
    abut_snapshot_destroy(snapshot);
}

int main(void) {
    abut_map *map = make_arena();
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, &error);
    require(world != NULL);
    abut_body tanks[PLAYERS];
    tanks[0] = add(world, abut_box(12, 8), abut_at_angle(88, 88, 0.3));
    tanks[1] = add(world, abut_pill(12, 8), abut_at_angle(136, 88, 2.9));

    for (char line[16] = ""; fgets(line, sizeof line, stdin);) {
        if (strcmp(line, "save\n") == 0) {
            print_snapshot(world);
        } else {
            for (int i = 0; i < PLAYERS; i++) {
                drive(world, tanks[i], line[i]);
            }
            must(abut_world_step(world, &error));
            must(abut_world_separate(world, &error));
            print_state(world);
        }
        printf("\n");
        (void)fflush(stdout);
    }
    abut_world_destroy(world);
    abut_map_destroy(map);
    return EXIT_SUCCESS;
}
