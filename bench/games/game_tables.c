// Lays out each game's times, and judges them against its targets and the limits on quality.
#include "game_tables.h"

#include "tabulate.h"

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

static void add_measure(result_table *table, double value, size_t which) {
    table_number(table, value, "");
    if (!isnan(value)) {
        snprintf(table->cells[table->count - 1].text, CELL_TEXT_SIZE, "%.*f%s", which != IN_WALLS,
                 value, MEASURES[which].unit);
    }
}

static void tabulate_quality(result_table **list, const game_result *outcome) {
    result_table *table = table_start(list, "horde_quality", "The quality of the packed horde");
    table_headings(table, "Measure|After");
    for (size_t i = 0; i < PLAYERS; i++) {
        table_headings(table, players[i].title);
    }
    table_target_headings(table, "Limit|Result");
    for (size_t which = 0; which < QUALITY_MEASURES; which++) {
        for (size_t grading = 0; grading < GRADINGS; grading++) {
            table_text(table, MEASURES[which].title);
            table_number(table, (double)grading_seconds[grading], " s");
            for (size_t i = 0; i < PLAYERS; i++) {
                add_measure(table,
                            outcome->times[i] > 0 ? outcome->grades[grading][i].measures[which]
                                                  : NAN,
                            which);
            }
            double limit = limit_of(outcome, grading, which);
            const char *within = isnan(limit) ? "no peer" : "met";
            add_measure(table, limit, which);
            table_text(table, misses(outcome, grading, which) ? "**missed**" : within);
        }
    }
}

// Adds the cells that both tables have: each contender's time, and Abut's speed over Box2D's.
// Returns that speed.
static double add_times(result_table *table, const game_result *outcome) {
    const char *unit = outcome->work->unit == MS_A_STEP ? " ms" : " ns";
    double speed = outcome->agree ? box2d_time(outcome) / outcome->times[PLAYER_ABUT] : NAN;
    table_number(table, outcome->agree ? outcome->times[PLAYER_ABUT] : NAN, unit);
    if (isnan(box2d_time(outcome))) {
        table_text(table, "absent");
    } else {
        table_number(table, outcome->agree ? box2d_time(outcome) : NAN, unit);
    }
    table_number(table, outcome->agree ? outcome->times[PLAYER_PLAIN] : NAN, unit);
    table_number(table, speed, "x");
    return speed;
}

void tabulate_games(result_table **list, const game_result *results, size_t count) {
    result_table *table = table_start(list, "games", "The calls that games make, on one thread");
    result_table *headline = table_start(list, "game_headline", NULL);
    table_headings(table, "Workload|Abut|Box2D 3.1|Plain|Speed");
    table_target_headings(table, "Floor|Aim|Result");
    table_headings(headline, "Job|Abut|Box2D 3.1|Plain grid code|Abut's speed");
    for (const game_result *outcome = results; outcome < results + count; outcome++) {
        const game *work = outcome->work;
        table_text(headline, work->summary);
        add_times(headline, outcome);
        table_text(table, work->name);
        double speed = add_times(table, outcome);
        add_target(table, work->floor);
        add_target(table, work->aim);
        const char *verdict = verdict_of(outcome->agree, speed, work->floor, work->aim);
        if (outcome->agree && misses_quality(outcome)) {
            verdict = speed < work->floor ? "**missed**, in quality too" : "**missed** in quality";
        }
        table_text(table, verdict);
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
