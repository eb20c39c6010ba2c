// The part of the scene that steps a world, saves it and plays it again.
#include "scene.h"

#include <stdlib.h>

enum { BODY_COUNT = 700, FRAMES = 2, BULLET = 4 };

// All that a game would keep beside its world.
typedef struct game {
    rng random;
    digest seen;
    abut_body bodies[BODY_COUNT];
} game;

static abut_body spawn(abut_world *world, const abut_shape *shapes, rng *random, int index) {
    int last = index % 16 ? FIRST_COMPLEX - 1 : SHAPE_COUNT - 1;
    abut_hitbox hitboxes[2] = {{.shape = &shapes[random_int(random, FIRST_WITH_AREA, last)]},
                               {.shape = &shapes[index % FIRST_COMPLEX], .sensor = true}};
    abut_body_desc desc = {.hitboxes = hitboxes,
                           .hitbox_count = index % 7 ? 1 : 2,
                           .is_static = index % 11 == 0,
                           .fast = index % 23 == 1,
                           .touch = index % 5 == 0,
                           .watch = index % 9 ? 0 : 1 | WATER,
                           .user = (uint64_t)index};
    if (desc.fast) {
        hitboxes[0].category = hitboxes[0].ignore = BULLET;
    }
    desc.pose = any_pose(random, CELL_SIZE, CROWD_SIZE);
    desc.weight = random_between(random, 0.5, 9);
    abut_body body = abut_world_add(world, &desc, NULL);
    REQUIRE(body != 0);
    return body;
}

// Makes one random change to a body. About one time in four it makes none.
static void act(game *self, abut_world *world, const abut_shape *shapes, int index) {
    abut_body *body = &self->bodies[index];
    abut_body_desc desc;
    SUCCEED(abut_world_get(world, *body, &desc, NULL));
    note_vec(&self->seen, desc.pose.at);
    int roll = random_int(&self->random, 0, 99);
    if (roll == 0) {
        SUCCEED(abut_world_remove(world, *body, NULL));
        *body = spawn(world, shapes, &self->random, index);
        note_bits(&self->seen, *body);
    } else if (roll == 1) {
        SUCCEED(abut_world_teleport(world, *body, any_pose(&self->random, 0, MAP_SIZE), NULL));
    } else if (roll == 2) {
        abut_hitbox hitbox = {.shape = &shapes[index % SHAPE_COUNT], .sensor = true};
        SUCCEED(abut_world_set_hitbox(world, *body, 1, &hitbox, NULL));
    } else if (roll == 3) {
        SUCCEED(abut_world_switch_hitbox(world, *body, 0, index % 2, NULL));
    } else if (roll < 75 && !desc.is_static) {
        double speed = desc.fast ? 80 : 3;
        abut_pose pose = any_pose(&self->random, -speed, speed);
        pose.at = (abut_vec){desc.pose.at.x + pose.at.x, desc.pose.at.y + pose.at.y};
        SUCCEED(abut_world_set_pose(world, *body, pose, NULL));
    }
}

static void note_contacts(digest *seen, const abut_world *world) {
    size_t count = 0, swept = 0;
    const abut_body_contact *contacts = abut_world_contacts(world, &count);
    for (size_t i = 0; i < count; i++) {
        const abut_body_contact *met = &contacts[i];
        note_bits(seen, met->a + met->hitbox_a);
        note_bits(seen, met->b + met->hitbox_b);
        note_contact(seen, met->contact);
        note_number(seen, met->t);
        note_bits(seen, met->sensor + 2U * met->swept);
        swept += met->swept;
    }
    const abut_tile_contact *tiles = abut_world_tile_contacts(world, &count);
    REQUIRE(swept > 0 && count > 0);
    for (size_t i = 0; i < count; i++) {
        note_bits(seen, tiles[i].body + tiles[i].hitbox);
        note_bits(seen, tiles[i].overlap + 2U * tiles[i].swept + 4U * tiles[i].category);
        note_tile(seen, tiles[i].tile);
    }
    for (abut_event event = {0}; abut_world_next_event(world, &event);) {
        note_bits(seen, event.a + event.hitbox_a);
        note_bits(seen, event.b + event.hitbox_b);
        note_bits(seen, event.begin + 2U * event.sensor + 4U * (event.b ? 0 : event.category_b));
        note_bits(seen, event.begin ? event.index : 0);
    }
}

static void play_frames(game *self, abut_world *world, const abut_shape *shapes) {
    for (int frame = 0; frame < FRAMES; frame++) {
        edit_map(abut_world_map(world), &self->random);
        for (int i = 0; i < BODY_COUNT; i++) {
            act(self, world, shapes, i);
        }
        ask_world(&self->seen, world, shapes, &self->random);
        SUCCEED(abut_world_step(world, NULL));
        note_contacts(&self->seen, world);
        SUCCEED(abut_world_separate(world, NULL));
        REQUIRE(abut_world_stats(world).separated_bodies > 0);
        note_bits(&self->seen, abut_world_hash(world));
    }
}

static abut_world *open_world(abut_map *map, const setup *with) {
    abut_world_desc desc = {
        .map = map, .simd = with->simd, .broad = with->broad, .tasks = with->tasks};
    abut_world *world = abut_world_create(&desc, NULL);
    REQUIRE(map && world);
    return world;
}

static void close_world(abut_world *world) {
    abut_map *map = abut_world_map(world);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

// Saves the world, writes the snapshot to bytes, hashes those, and returns the snapshot read from
// them.
static abut_snapshot *save_as_bytes(digest *seen, const abut_world *world) {
    abut_snapshot *saved = abut_snapshot_create(NULL, NULL);
    abut_snapshot *read = abut_snapshot_create(NULL, NULL);
    size_t size = 0;
    SUCCEED(abut_world_save(world, saved, NULL));
    SUCCEED(abut_snapshot_write(saved, NULL, 0, &size, NULL));
    uint8_t *bytes = malloc(size);
    SUCCEED(abut_snapshot_write(saved, bytes, size, NULL, NULL));
    SUCCEED(abut_snapshot_read(read, bytes, size, NULL));
    for (size_t i = 0; i < size; i++) {
        note_bits(seen, bytes[i]);
    }
    free(bytes);
    abut_snapshot_destroy(saved);
    return read;
}

digest play_world(const abut_shape *shapes, const setup *with) {
    game self = {.random = {6}};
    abut_world *world = open_world(make_map(&self.random), with);
    for (int i = 0; i < BODY_COUNT; i++) {
        self.bodies[i] = spawn(world, shapes, &self.random, i);
    }
    SUCCEED(abut_world_step(world, NULL));
    play_frames(&self, world, shapes);
    abut_snapshot *snapshot = save_as_bytes(&self.seen, world);
    game replay = self;
    play_frames(&self, world, shapes);

    // Half of the broad phases replay in a new world. The others roll the same world back.
    if (with->broad % 2) {
        close_world(world);
        world = open_world(abut_map_create(NULL, NULL), with);
    }
    SUCCEED(abut_world_restore(world, snapshot, NULL));
    play_frames(&replay, world, shapes);
    REQUIRE(replay.seen.hash == self.seen.hash);
    abut_snapshot_destroy(snapshot);
    close_world(world);
    return self.seen;
}
