#include "cli/query/travel.h"

#include <math.h>

static bool read_travel(field delta, field turn, abut_pose start, travel *result) {
    *result = (travel){.end = start};
    double angle = 0;
    if (!optional_vec(delta, &result->delta) || !optional_number(turn, &angle)) {
        return false;
    }
    // A cast goes the short way round, which for a larger turn is not the way that was asked for.
    if (fabs(angle) >= M_PI) {
        refuse(turn, "%.15g is half a turn or more; it is in radians, between -pi and pi", angle);
        return false;
    }
    result->turns = angle != 0;
    result->end.at = (abut_vec){start.at.x + result->delta.x, start.at.y + result->delta.y};
    result->end.turn = abut_pose_apply((abut_pose){.turn = start.turn}, abut_turn(angle));
    return true;
}

bool read_travel_of_a(const request *asked, travel *result) {
    field delta = member(&asked->fields, "delta"), turn = member(&asked->fields, "turn");
    return (turn.value || field_vec(delta, &result->delta)) &&
           read_travel(delta, turn, asked->a.pose, result);
}

bool read_travel_of_b(const request *asked, travel *result) {
    return read_travel(member(&asked->fields, "delta_b"), member(&asked->fields, "turn_b"),
                       asked->b.pose, result);
}
