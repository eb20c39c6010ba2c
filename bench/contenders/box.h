// Bounds, in the floats that Box2D's trees hold.
#ifndef BENCH_BOX_H
#define BENCH_BOX_H

typedef struct box {
    float left, top, right, bottom;
} box;

#endif
