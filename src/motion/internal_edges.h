// Keeping what has no area out of seams.
#ifndef ABUT_MOTION_INTERNAL_EDGES_H
#define ABUT_MOTION_INTERNAL_EDGES_H

#include "motion/scene/scene.h"

// The share of `delta` after which a point or a segment would enter a seam, or `t` if that is less.
double ab_sweep_seams(const ab_scene *scene, abut_vec from, abut_vec delta, double t);

// Where two faces in line end at one point of contact, makes them one face that goes on both ways.
void ab_close_seams(ab_touches *touches, double band);

#endif
