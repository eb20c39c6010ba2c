// Axis-aligned bounds in floats, as Box2D's trees hold them.
#ifndef BENCH_CONTENDERS_FLOAT_BOUNDS_H
#define BENCH_CONTENDERS_FLOAT_BOUNDS_H

typedef struct box {
    float left, top, right, bottom;
} box;

#endif
