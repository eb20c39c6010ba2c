// The keys that play each example to its end, and what must happen on the way.
#include "replay.h"

// clang-format off
static const cue ramps_cues[] = {
    {.event = "hit by a barrel"},
    {.hold = RIGHT, .x = 188, .hop = true},
    {.hold = UP, .event = "climbed up"},
    {.hold = DOWN, .event = "climbed down"},
    {.hold = UP, .event = "climbed up"},
    {.hold = LEFT, .x = 52, .hop = true},
    {.hold = UP, .event = "climbed up"},
    {.hold = RIGHT, .x = 188, .hop = true},
    {.hold = UP, .event = "climbed up"},
    {.hold = LEFT, .x = 52, .hop = true}, {.steps = 14}, {.hold = RIGHT, .x = 52},
    {.hold = UP, .y = 104}, {.steps = 25},
    {.hold = UP, .event = "climbed up"},
    {.hold = RIGHT, .x = 132, .hop = true}, {.steps = 14}, {.hold = LEFT, .x = 132},
    {.hold = UP, .event = "climbed up"},
    {.hold = LEFT, .event = "reached the top"},
};
static const char *const ramps_goals[] = {
    "climbed up", "climbed down", "jumped a barrel", "a barrel reached the drum", "hit by a barrel",
    "reached the top", NULL,
};

static const cue cave_cues[] = {
    {.hold = DOWN, .y = 68},
    {.hold = RIGHT, .event = "found a gem"},
    {.hold = RIGHT | ACTION, .x = 310},
    {.hold = UP, .y = 60},
    {.hold = RIGHT | ACTION, .x = 564},
    {.hold = LEFT, .x = 540},
    {.hold = DOWN | ACTION, .y = 178},
    {.hold = RIGHT, .x = 580},
    {.hold = DOWN, .event = "found a gem"},
    {.hold = UP, .y = 188},
    {.hold = LEFT | ACTION, .x = 236},
    {.hold = DOWN, .y = 196},
    {.hold = LEFT | ACTION, .event = "found every gem"},
};
static const char *const cave_goals[] = {
    "dug", "pushed a boulder", "a bat turned", "found every gem", NULL,
};

static const cue horde_cues[] = {
    {.event = "the horde is still"},
    {.hold = ACTION, .steps = 90},
    {.hold = LEFT | UP | ACTION, .event = "shot a wall"},
    {.hold = DOWN, .steps = 30},
};
static const char *const horde_goals[] = {
    "the horde is still", "shot an enemy", "shot a wall", NULL,
};

static const cue platformer_cues[] = {
    // Over the hill, up through both planks, and down through one.
    {.hold = RIGHT, .x = 228},
    {.hold = ACTION, .steps = 30}, {.steps = 5},
    {.hold = ACTION, .steps = 30}, {.steps = 5},
    {.hold = DOWN | ACTION, .steps = 30},
    {.hold = RIGHT, .x = 280}, {.steps = 20},
    // Through the tunnel, and under the crusher: standing, then crouching.
    {.hold = RIGHT | DOWN, .x = 310},
    {.hold = RIGHT, .x = 395},
    {.event = "crushed"},
    {.steps = 75},
    {.hold = RIGHT, .x = 395},
    {.hold = DOWN, .event = "a close shave"},
    {.hold = DOWN, .steps = 60},
    // The stack of crates is a step to the ledge.
    {.hold = RIGHT, .x = 506},
    {.hold = ACTION, .steps = 8},
    {.hold = RIGHT | ACTION, .steps = 30}, {.steps = 2},
    {.hold = RIGHT | ACTION, .event = "grabbed a ledge"}, {.steps = 10},
    {.hold = RIGHT | ACTION, .x = 545}, {.steps = 20},
    // Into the spikes, then over them, with a foot on each half of the raft all the way.
    {.clock = 1080},
    {.hold = RIGHT, .event = "spiked"},
    {.clock = 1185},
    {.hold = RIGHT, .x = 590},
    {.x = 675},
    {.event = "rode the raft's seam"},
    // Up the shaft.
    {.hold = RIGHT, .x = 780},
    {.hold = RIGHT | ACTION, .steps = 16}, {.hold = RIGHT, .steps = 1},
    {.hold = LEFT | ACTION, .steps = 19}, {.hold = LEFT, .steps = 1},
    {.hold = RIGHT | ACTION, .steps = 19}, {.hold = RIGHT, .steps = 1},
    {.hold = RIGHT | ACTION, .x = 825},
    // Down by the lift.
    {.clock = 1680},
    {.hold = RIGHT, .x = 862},
    {.y = 196},
    // Up the see-saw, and down with it.
    {.hold = RIGHT, .x = 1034},
    {.event = "tipped the see-saw"}, {.steps = 10},
    // Into the bat, then at it with the sword.
    {.hold = RIGHT, .event = "bitten"}, {.steps = 10},
    {.hold = RIGHT, .x = 1102}, {.steps = 10},
    {.hold = ATTACK, .steps = 20},
    {.hold = RIGHT, .event = "reached the flag"},
};
static const char *const platformer_goals[] = {
    "uphill", "downhill", "dropped through a plank", "no room to stand", "crushed", "a close shave",
    "pushed the stack", "grabbed a ledge", "spiked", "rode the raft's seam", "wall jump",
    "rode the lift", "tipped the see-saw", "bitten", "slew the bat in mid-swing", "every coin",
    "reached the flag", NULL,
};

static const cue artillery_cues[] = {
    {.steps = 60},
    {.hold = RIGHT, .steps = 60}, {.hold = ACTION, .steps = 1}, {.steps = 120},
    {.hold = RIGHT, .steps = 70}, {.hold = ACTION, .steps = 1}, {.steps = 120},
    // Through the first crater.
    {.hold = RIGHT, .steps = 140}, {.hold = UP, .steps = 8},
    {.hold = ACTION, .event = "hit every robot"},
};
static const char *const artillery_goals[] = {
    "a grenade bounced", "dug a crater", "hit a robot", "hit every robot", NULL,
};

static const cue stealth_cues[] = {
    // Into a guard's cone.
    {.hold = DOWN, .y = 80},
    {.hold = RIGHT, .event = "caught"},
    // Behind each guard's back to the gem, and home again.
    {.hold = DOWN, .y = 80},
    {.clock = 686},
    {.hold = RIGHT, .x = 200},
    {.hold = DOWN, .y = 136},
    {.hold = RIGHT, .x = 280},
    {.hold = DOWN, .event = "took the gem"},
    {.hold = UP, .y = 136},
    {.clock = 1246},
    {.hold = LEFT, .x = 200},
    {.hold = UP, .y = 80},
    {.hold = LEFT, .x = 40},
    {.hold = UP, .event = "got away"},
};
static const char *const stealth_goals[] = {"caught", "took the gem", "got away", NULL};
// clang-format on

const replay_script scripts[SCRIPT_COUNT] = {
    {&ramps, ramps_cues, sizeof ramps_cues / sizeof(cue), ramps_goals},
    {&cave, cave_cues, sizeof cave_cues / sizeof(cue), cave_goals},
    {&platformer, platformer_cues, sizeof platformer_cues / sizeof(cue), platformer_goals},
    {&horde, horde_cues, sizeof horde_cues / sizeof(cue), horde_goals},
    {&artillery, artillery_cues, sizeof artillery_cues / sizeof(cue), artillery_goals},
    {&stealth, stealth_cues, sizeof stealth_cues / sizeof(cue), stealth_goals},
};
