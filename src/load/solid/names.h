// What the name of a layer, a class, a tag or a property says about collision. A name is read as
// words, so "MAP_COLLISION_LAYER", "mapCollision" and "Collisions 2" all say the same.
#ifndef ABUT_LOAD_SOLID_NAMES_H
#define ABUT_LOAD_SOLID_NAMES_H

#include <stdbool.h>

typedef enum name_sense {
    SENSE_UNKNOWN,
    SENSE_GENERIC,        // Could be anything: "Tile Layer 1", "Level".
    SENSE_COLLISION,      // "Collisions", "is_solid".
    SENSE_SOME_COLLISION, // Collides, but is not all that does: "TreeCollision", "water_blocking".
    SENSE_NO_COLLISION,   // "nocollide", "passable".
    SENSE_ONE_WAY,        // "oneWay", "JumpThruPlatforms".
    SENSE_WALL,           // Solid, unless it is only a picture of a wall: "Walls", "obstacles".
    SENSE_PLATFORM,       // Solid like a wall, or perhaps one-way.
    SENSE_GROUND,         // Solid when seen from the side, but not from above: "Ground", "Floor".
    SENSE_SLOPE,          // "Slopes", "ramp".
    SENSE_PROP,           // Solid in some games: "Blocks", "Trees".
    SENSE_BACKDROP,       // "Background", "bg_wall".
    SENSE_OVERLAY,        // Drawn in front. Some games call their ground this: "Foreground".
    SENSE_DECORATION,     // "Decor", "wall details".
    SENSE_OPEN,           // A place that a body enters: "Ladder", "trigger", "sky".
    SENSE_ACTOR,          // Belongs to something other than the walls: "Coins", "EnemyCollider".
    SENSE_LIQUID,         // "Water", "lava".
    SENSE_PASS_THROUGH,   // One-way in some games, and passable in others.
    SENSE_SPECIAL         // A plain solid would be wrong in many games: "Spikes", "MovingPlatform".
} name_sense;

typedef struct name_reading {
    name_sense sense;
    bool plain; // The name has no word that might change its sense, as "Fake" does in "FakeWall".
    bool has_noun; // It has a generic word such as "layer" or "mask", and not just one like "is".
} name_reading;

// `name` may be null.
name_reading ab_read_name(const char *name);

#endif
