// Declares the variables and functions of an imaginary game, for the manual's code fragments to
// use. The fragments are compiled but never linked, so nothing here is defined.
#ifndef TESTS_DOCS_PRELUDE_H
#define TESTS_DOCS_PRELUDE_H

#include <abut/abut.h>
#include <abut/load.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYER = 2, COIN = 4, SPIKES = 8, SPRING = 16, CRATE = 32, GLASS = 64, PICKUPS = 128 };
enum { LADDER = 256 };

extern abut_error error;
extern abut_map *map;
extern abut_layer layer;
extern abut_world *world;
extern abut_level *level;
extern abut_snapshot *snapshot;
extern abut_body hero, *bodies;
extern abut_pose pose;
extern abut_vec position, velocity, delta;
extern abut_bounds camera;
extern double x, y, dt;
extern size_t count;
extern struct entity { abut_vec position, velocity; } * entities;

void add_enemy(abut_vec at, double speed);
void add_spark(abut_vec at, abut_vec normal);
const void *archive_find(void *archive, const char *path, size_t *size);
void hurt(uint64_t user, uint8_t hitbox);
bool is_near(abut_bounds a, abut_bounds b);
void kill(abut_body body);
void pick_up(abut_body a, abut_body b);

#endif
