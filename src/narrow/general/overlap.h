// The general route for whether two shapes overlap. It takes any shapes, and works in doubles.
#ifndef ABUT_NARROW_GENERAL_OVERLAP_H
#define ABUT_NARROW_GENERAL_OVERLAP_H

#include "narrow/pair.h"

#include <abut/narrow.h>

abut_verdict ab_overlap_general(AB_PAIR);

#endif
