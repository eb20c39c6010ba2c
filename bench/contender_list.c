// The list of contenders.
#include "contender.h"

// The build defines each peer's macro as its address, or as NULL where it is not installed.
const contender_entry contenders[CONTENDER_COUNT] = {
    {"abut", "Abut", &abut_contender},        {"box2d-3", "Box2D 3.1", PEER_box2d_3},
    {"box2d-2.4", "Box2D 2.4", PEER_box2d_2}, {"chipmunk", "Chipmunk", PEER_chipmunk},
    {"plain", "Plain", &plain_contender},
};
