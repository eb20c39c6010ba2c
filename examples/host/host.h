// The interface between an example game and its host, which is the window or the replay. The host
// gives the game keys, a fixed time step and coloured shapes to draw. Lengths are in pixels and
// times are in steps, so a velocity is also one step's displacement.
#ifndef ABUT_EXAMPLES_HOST_H
#define ABUT_EXAMPLES_HOST_H

#include <abut/abut.h>

enum { STEPS_PER_SECOND = 60 };

enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, ACTION = 16, ATTACK = 32 };

typedef struct input {
    // Bits of the keys that are down, and of those that went down in this step.
    unsigned held, pressed;
    double x, y; // The arrows, as -1, 0 or 1.
} input;

typedef struct screen screen;
struct screen {
    void (*fill)(const screen *self, const abut_piece *piece, uint32_t color);
    void *context;
    abut_vec size;
    abut_vec corner; // Where the top-left of the screen is in the world.
};

// What a running game shows to the host, so that a script can steer the hero and check the world.
typedef struct running_game {
    const abut_world *world;
    abut_body hero;
} running_game;

typedef struct example {
    const char *name;
    // The size of the screen, in pixels.
    abut_vec view;
    running_game (*start)(void);
    void (*step)(input keys);
    void (*draw)(screen *to);
    void (*stop)(void);
    bool crowded; // The game has thousands of bodies, which may overlap each other a little.
} example;

extern const example ramps, cave, platformer, horde, artillery, stealth;

// Tells the host what just happened. The window shows the text, and a replay checks it against its
// script's goals.
void announce(const char *event);

// Each ends the program with a message if a call failed.
void must(abut_status status);
void must_have(bool made, const abut_error *error);

abut_body add_body(abut_world *world, const abut_body_desc *desc);
abut_vec position_of(const abut_world *world, abut_body body);

// Colours are 0xRRGGBB, and boxes are given by their centres.
void paint_box(const screen *to, double x, double y, double width, double height, uint32_t color);
void paint_disc(const screen *to, double x, double y, double radius, uint32_t color);
// Calls `paint` for each convex piece of the map that is on the screen, with the piece's bounds.
void paint_pieces(const screen *to, const abut_map *map,
                  void (*paint)(const screen *to, const abut_map_piece *piece, abut_bounds bounds));
// Draws a line along the map's exposed faces, except one-way faces. With `tops`, it draws only the
// faces that point upwards.
void paint_outline(const screen *to, const abut_map *map, bool tops, uint32_t color);
// Draws a small person who fills a box, and faces left (-1) or right (1).
void paint_figure(const screen *to, abut_vec at, abut_vec size, double facing, uint32_t color);

#endif
