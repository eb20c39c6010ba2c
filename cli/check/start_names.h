// Tells the player's start from a level's other objects, by its name, its class and its layer.
#ifndef CLI_CHECK_START_NAMES_H
#define CLI_CHECK_START_NAMES_H

#include <abut/level.h>

// "PlayerStart", "hero" and "spawn 2" are starts. "FireStarter", "enemy_spawn", a sign called
// "start" and a spawn called "Slimes" are not.
bool looks_like_start(const abut_object *object);

#endif
