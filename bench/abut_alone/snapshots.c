// Abut alone, on a crowd with a map that is edited each frame: snapshots and the state hash.
#include "allocate.h"
#include "common/counting_allocator.h"
#include "common/random.h"
#include "contenders/abut.h"
#include "figures.h"
#include "measure.h"

enum { BODIES = 10000, RING = 8, FRAMES = 2 * RING };

enum { SAVE, RESTORE, STEP_AFTER_RESTORE, HASH, WRITE, READ, TIMINGS };

static const struct {
    const char *name, *meaning;
} TIMED[TIMINGS] = {
    {"save", "Saving 10,000 bodies and an edited map"}, {"restore", "Restoring them"},
    {"restored_step", "The step after a restore"},      {"hash", "Their state hash"},
    {"write", "Writing the snapshot as bytes"},         {"read", "Reading those bytes"},
};

typedef struct game {
    scene data;
    crowd *bodies;
    abut_map *map;
    abut_snapshot *ring[RING];
    rng random;
    double seconds[TIMINGS]; // The time spent on each in this round.
    size_t written_size;
} game;

static void must(abut_status status) { require(status == ABUT_OK, abut_status_text(status)); }

static abut_snapshot *new_snapshot(const abut_snapshot_desc *desc) {
    abut_error error;
    abut_snapshot *snapshot = abut_snapshot_create(desc, &error);
    require(snapshot != NULL, error.message);
    return snapshot;
}

static void flip_a_cell(game *self) {
    abut_cell cell = {0};
    cell.x = random_int(&self->random, 0, CAVE_SIDE - 1);
    cell.y = random_int(&self->random, 0, CAVE_SIDE - 1);
    bool solid = abut_map_tile(self->map, FIRST_LAYER, cell).solid;
    must(abut_map_set_cell(self->map, FIRST_LAYER, cell, !solid, NULL));
}

static uint64_t timed_hash(game *self) {
    double start = seconds_now();
    uint64_t hash = abut_world_hash(self->bodies->world);
    self->seconds[HASH] += seconds_now() - start;
    return hash;
}

// Saves the world, plays a frame, restores the world, and plays the frame again with another edit.
static void play_frame(game *self, abut_snapshot *snapshot) {
    abut_world *world = self->bodies->world;
    double start = seconds_now();
    must(abut_world_save(world, snapshot, NULL));
    self->seconds[SAVE] += seconds_now() - start;
    uint64_t saved = timed_hash(self);

    scene_advance(&self->data);
    flip_a_cell(self);
    crowd_step(self->bodies, &self->data);
    start = seconds_now();
    must(abut_world_restore(world, snapshot, NULL));
    self->seconds[RESTORE] += seconds_now() - start;
    require(abut_world_hash(world) == saved, "a restored world is not the saved one");

    flip_a_cell(self);
    start = seconds_now();
    crowd_step(self->bodies, &self->data);
    self->seconds[STEP_AFTER_RESTORE] += seconds_now() - start;
}

static void write_and_read(game *self, abut_snapshot *snapshot) {
    abut_world *world = self->bodies->world;
    uint64_t saved = abut_world_hash(world);
    must(abut_world_save(world, snapshot, NULL));
    must(abut_snapshot_write(snapshot, NULL, 0, &self->written_size, NULL));
    void *bytes = allocate(self->written_size, 1);
    abut_snapshot *copy = new_snapshot(NULL);
    double start = seconds_now();
    must(abut_snapshot_write(snapshot, bytes, self->written_size, NULL, NULL));
    double middle = seconds_now();
    must(abut_snapshot_read(copy, bytes, self->written_size, NULL));
    self->seconds[READ] = seconds_now() - middle;
    self->seconds[WRITE] = middle - start;

    abut_map *map = abut_map_create(NULL, NULL);
    abut_world *other = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    must(abut_world_restore(other, copy, NULL));
    require(abut_world_hash(other) == saved, "a world that was read is not the written one");
    abut_world_destroy(other);
    abut_map_destroy(map);
    abut_snapshot_destroy(copy);
    free(bytes);
}

void measure_snapshots(figures *list, size_t rounds) {
    cave_scene cave = cave_scene_create(CAVE_SIDE, 0);
    game self = {
        .data = scene_of_crowd(BODIES), .map = map_of(cave.cells, cave.side, NULL), .random = {5}};
    self.bodies = crowd_of(&self.data, &(abut_world_desc){.map = self.map});
    crowd_step(self.bodies, &self.data);
    allocation_count used = {0};
    for (size_t i = 0; i < RING; i++) {
        self.ring[i] = new_snapshot(&(abut_snapshot_desc){.allocator = counting_allocator(&used)});
    }
    double best[TIMINGS] = {0};
    for (size_t round = 0; round <= rounds; round++) {
        for (size_t frame = 0; frame < FRAMES; frame++) {
            play_frame(&self, self.ring[frame % RING]);
        }
        write_and_read(&self, self.ring[0]);
        for (size_t i = 0; i < TIMINGS; i++) {
            keep_best(&best[i], self.seconds[i] * 1e3 / (i < WRITE ? FRAMES : 1), round);
            self.seconds[i] = 0;
        }
    }
    for (size_t i = 0; i < TIMINGS; i++) {
        figures_add(list, TIMED[i].name, best[i], "ms", TIMED[i].meaning);
    }
    figures_add(list, "in_memory", (double)used.live_bytes / RING / 1e6, "MB",
                "The snapshot in memory");
    figures_add(list, "written", (double)self.written_size / 1e6, "MB", "The snapshot as bytes");
    for (size_t i = 0; i < RING; i++) {
        abut_snapshot_destroy(self.ring[i]);
    }
    crowd_release(self.bodies);
    abut_map_destroy(self.map);
    scene_release(&self.data);
    cave_scene_release(&cave);
}
