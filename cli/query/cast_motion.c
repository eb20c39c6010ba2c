// Works out each shape's end pose from its start pose, its displacement and its turn.
#include "cli/query/cast_motion.h"

#include <math.h>

static bool read_motion(field delta, field turn, abut_pose start, cast_motion *result) {
    *result = (cast_motion){.end = start};
    double angle = 0;
    if (!optional_vec(delta, &result->delta) || !optional_number(turn, &angle)) {
        return false;
    }
    // A turning cast goes the short way round, so it cannot make half a turn or more as asked.
    if (fabs(angle) >= M_PI) {
        refuse(turn, "%.15g is half a turn or more; it is in radians, between -pi and pi", angle);
        return false;
    }
    result->turns = angle != 0;
    result->end.at = (abut_vec){start.at.x + result->delta.x, start.at.y + result->delta.y};
    result->end.turn = abut_pose_apply((abut_pose){.turn = start.turn}, abut_turn(angle));
    return true;
}

bool read_motion_of_a(const request *asked, cast_motion *result) {
    field delta = field_member(&asked->fields, "delta"),
          turn = field_member(&asked->fields, "turn");
    return (turn.value || field_vec(delta, &result->delta)) &&
           read_motion(delta, turn, asked->a.pose, result);
}

bool read_motion_of_b(const request *asked, cast_motion *result) {
    return read_motion(field_member(&asked->fields, "delta_b"),
                       field_member(&asked->fields, "turn_b"), asked->b.pose, result);
}
