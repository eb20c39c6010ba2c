// The names of the abut_fit values, in their order, for options and for JSON.
#ifndef CLI_FIT_NAMES_H
#define CLI_FIT_NAMES_H

#define FIT_NAMES "pixels", "outline", "hull", "box", "circle", "capsule"

#endif
