// The distance from a point to a segment, by which traced shapes are measured against their pixels.
#ifndef ABUT_SHAPE_TRACE_SEGMENT_DISTANCE_H
#define ABUT_SHAPE_TRACE_SEGMENT_DISTANCE_H

#include "base/vec.h"

AB_INLINE double squared_distance_off_segment(abut_vec point, abut_vec from, abut_vec to) {
    abut_vec edge = vec_sub(to, from), start = vec_sub(point, from), end = vec_sub(point, to);
    if (vec_dot(start, edge) <= 0) {
        return vec_dot(start, start);
    }
    if (vec_dot(end, edge) >= 0) {
        return vec_dot(end, end);
    }
    double across = vec_cross(edge, start);
    return across * across / vec_dot(edge, edge);
}

#endif
