// The mover's options for bounces, ledges, ceilings, flags and riders, and the calls that turn and
// scale: the value of each constant, the type of each function, and the offset and size of each
// field on 64-bit machines.
#include <abut/abut.h>

#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define TYPE(name, ...) _Static_assert(_Generic(&(name), __VA_ARGS__ : 1, default : 0), #name)

VALUE(ABUT_ON_GROUND, 1);
VALUE(ABUT_ON_CEILING, 2);
VALUE(ABUT_ON_WALL, 4);
VALUE(ABUT_ON_LEFT_WALL, 8);
VALUE(ABUT_ON_RIGHT_WALL, 16);
VALUE(ABUT_AT_LEDGE, 32);
VALUE(ABUT_STUCK, 64);
VALUE(ABUT_CUT_SHORT, 128);

TYPE(abut_pose_between, abut_pose (*)(abut_pose, abut_pose, double));
TYPE(abut_shape_scaled,
     abut_shape (*)(const abut_shape *, abut_vec, const abut_shape_desc *, abut_error *));
TYPE(abut_cast_turning, abut_hit (*)(const abut_shape *, abut_pose, abut_pose, const abut_shape *,
                                     abut_pose, abut_pose));
TYPE(abut_map_cast_turning, abut_map_hit (*)(const abut_map *, const abut_shape *, abut_pose,
                                             abut_pose, const abut_map_query *));
TYPE(abut_world_cast_turning, abut_world_hit (*)(const abut_world *, const abut_shape *, abut_pose,
                                                 abut_pose, const abut_world_query *));
TYPE(abut_move_platform_to,
     abut_platform_result (*)(abut_world *, abut_body, abut_pose, abut_passenger *, size_t,
                              const abut_move_desc *));
TYPE(abut_turn_body, abut_turn_result (*)(abut_world *, abut_body, double, const abut_move_desc *));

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
FIELD(abut_move_desc, carry_riders, 203, 1);

SIZE(abut_move_result, 504);
FIELD(abut_move_result, at_ledge, 11, 1);

SIZE(abut_passenger, 80);
FIELD(abut_passenger, hitbox, 50, 1);
FIELD(abut_passenger, against_category, 52, 4);
FIELD(abut_passenger, against, 56, 8);
FIELD(abut_passenger, depth, 64, 8);
FIELD(abut_passenger, angle, 72, 8);

SIZE(abut_turn_result, 184);
FIELD(abut_turn_result, status, 0, 4);
FIELD(abut_turn_result, stuck, 4, 1);
FIELD(abut_turn_result, blocked, 5, 1);
FIELD(abut_turn_result, angle, 8, 8);
FIELD(abut_turn_result, pose, 16, 40);
FIELD(abut_turn_result, normal, 56, 16);
FIELD(abut_turn_result, point, 72, 16);
FIELD(abut_turn_result, found, 88, 64);
#endif
