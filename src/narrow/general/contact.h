// The general route for the contact of two shapes. It takes any shapes, and works in doubles.
#ifndef ABUT_NARROW_GENERAL_CONTACT_H
#define ABUT_NARROW_GENERAL_CONTACT_H

#include "narrow/pair.h"

#include <abut/narrow.h>

abut_contact ab_collide_general(AB_PAIR);

#endif
