#include "game_tables.h"

#include "tables.h"

#include <math.h>

static const struct {
    const char *name, *title, *unit;
} MEASURES[QUALITY_MEASURES] = {{"shake", "Shake", "%"},
                                {"mean_overlap", "Mean overlap", "%"},
                                {"worst_overlap", "Worst overlap", "%"},
                                {"in_walls", "Bodies in a wall", ""}};

static double limit_of(const game_result *outcome, size_t grading, size_t which) {
    bool has_box2d = outcome->times[PLAYER_BOX2D] > 0;
    return quality_limit((quality_measure)which,
                         has_box2d ? &outcome->grades[grading][PLAYER_BOX2D] : NULL);
}

static bool misses(const game_result *outcome, size_t grading, size_t which) {
    return outcome->grades[grading][PLAYER_ABUT].measures[which] >
           limit_of(outcome, grading, which);
}

static bool misses_quality(const game_result *outcome) {
    bool missed = false;
    for (size_t grading = 0; outcome->work->graded && grading < GRADINGS; grading++) {
        for (size_t which = 0; which < QUALITY_MEASURES; which++) {
            missed |= misses(outcome, grading, which);
        }
    }
    return missed;
}

static void add_measure(sheet *table, double value, size_t which) {
    sheet_number(table, value, "");
    if (!isnan(value)) {
        snprintf(table->cells[table->count - 1].text, CELL_TEXT_SIZE, "%.*f%s", which != IN_WALLS,
                 value, MEASURES[which].unit);
    }
}

static void tabulate_quality(sheet **list, const game_result *outcome) {
    sheet *table = sheet_start(list, "horde_quality", "The quality of the packed horde");
    sheet_headings(table, "Measure|After");
    for (size_t i = 0; i < PLAYERS; i++) {
        sheet_headings(table, players[i].title);
    }
    sheet_headings(table, "Limit|Result");
    for (size_t which = 0; which < QUALITY_MEASURES; which++) {
        for (size_t grading = 0; grading < GRADINGS; grading++) {
            sheet_text(table, MEASURES[which].title);
            sheet_number(table, (double)grading_seconds[grading], " s");
            for (size_t i = 0; i < PLAYERS; i++) {
                add_measure(table,
                            outcome->times[i] > 0 ? outcome->grades[grading][i].measures[which]
                                                  : NAN,
                            which);
            }
            double limit = limit_of(outcome, grading, which);
            const char *within = isnan(limit) ? "no peer" : "met";
            add_measure(table, limit, which);
            sheet_text(table, misses(outcome, grading, which) ? "**missed**" : within);
        }
    }
}

// The cells that both tables have: each contender's time, and Abut's speed.
static double add_times(sheet *table, const game_result *outcome) {
    const char *unit = outcome->work->unit == MS_A_STEP ? " ms" : " ns";
    double speed = outcome->agree ? box2d_time(outcome) / outcome->times[PLAYER_ABUT] : NAN;
    sheet_number(table, outcome->agree ? outcome->times[PLAYER_ABUT] : NAN, unit);
    if (isnan(box2d_time(outcome))) {
        sheet_text(table, "absent");
    } else {
        sheet_number(table, outcome->agree ? box2d_time(outcome) : NAN, unit);
    }
    sheet_number(table, outcome->agree ? outcome->times[PLAYER_PLAIN] : NAN, unit);
    sheet_number(table, speed, "x");
    return speed;
}

void tabulate_games(sheet **list, const game_result *results, size_t count) {
    sheet *table = sheet_start(list, "games", "The calls that games make, on one thread");
    sheet *headline = sheet_start(list, "game_headline", NULL);
    sheet_headings(table, "Workload|Abut|Box2D 3.1|Plain|Speed|Floor|Aim|Result");
    sheet_headings(headline, "Job|Abut|Box2D 3.1|Plain grid code|Abut's speed");
    for (const game_result *outcome = results; outcome < results + count; outcome++) {
        const game *work = outcome->work;
        sheet_text(headline, work->summary);
        add_times(headline, outcome);
        sheet_text(table, work->name);
        double speed = add_times(table, outcome);
        add_target(table, work->floor);
        add_target(table, work->aim);
        const char *verdict = verdict_of(outcome->agree, speed, work->floor, work->aim);
        if (outcome->agree && misses_quality(outcome)) {
            verdict = speed < work->floor ? "**missed**, in quality too" : "**missed** in quality";
        }
        sheet_text(table, verdict);
        if (work->graded && outcome->agree) {
            tabulate_quality(list, outcome);
        }
    }
}

static void print_json_grades(const game_result *outcome, size_t who) {
    for (size_t which = 0; which < QUALITY_MEASURES; which++) {
        printf(",\"%s\":", MEASURES[which].name);
        for (size_t grading = 0; grading < GRADINGS; grading++) {
            printf("%c%.5g", grading > 0 ? ',' : '[',
                   outcome->grades[grading][who].measures[which]);
        }
        putchar(']');
    }
}

void print_json_game(const game_result *outcome) {
    const game *work = outcome->work;
    printf("{\"workload\":\"%s\",\"unit\":\"%s\",\"floor\":%g,\"aim\":%g", work->name,
           unit_name(work->unit), work->floor, work->aim);
    for (size_t i = 0; i < PLAYERS; i++) {
        if (outcome->times[i] > 0) {
            printf(",\"%s\":{\"time\":%.5g", players[i].name, outcome->times[i]);
            if (work->graded) {
                print_json_grades(outcome, i);
            }
            putchar('}');
        }
    }
    printf(",\"hits\":%.4g,\"agree\":%s}", outcome->hits, outcome->agree ? "true" : "false");
}
