// The mover's options for bounces, ledges, ceilings and flags: the value of each constant, and the
// offset and size of each field on 64-bit machines.
#include <abut/abut.h>

#define VALUE(name, value) _Static_assert((name) == (value), #name)

VALUE(ABUT_ON_GROUND, 1);
VALUE(ABUT_ON_CEILING, 2);
VALUE(ABUT_ON_WALL, 4);
VALUE(ABUT_ON_LEFT_WALL, 8);
VALUE(ABUT_ON_RIGHT_WALL, 16);
VALUE(ABUT_AT_LEDGE, 32);
VALUE(ABUT_STUCK, 64);
VALUE(ABUT_CUT_SHORT, 128);

#if UINTPTR_MAX == UINT64_MAX
#define SIZE(type, size) _Static_assert(sizeof(type) == (size), #type)
#define FIELD(type, name, offset, size)                                                            \
    _Static_assert(offsetof(type, name) == (offset) && sizeof(((type *)0)->name) == (size),        \
                   #type "." #name)

SIZE(abut_move_flag, 4);

SIZE(abut_move_desc, 264);
FIELD(abut_move_desc, bounce_loss, 168, 8);
FIELD(abut_move_desc, bounce_friction, 176, 8);
FIELD(abut_move_desc, bounce_threshold, 184, 8);
FIELD(abut_move_desc, flags, 192, 8);
FIELD(abut_move_desc, was_on_ground, 200, 1);
FIELD(abut_move_desc, stop_at_ledge, 201, 1);
FIELD(abut_move_desc, stop_at_ceiling, 202, 1);

SIZE(abut_move_result, 504);
FIELD(abut_move_result, at_ledge, 11, 1);
#endif
