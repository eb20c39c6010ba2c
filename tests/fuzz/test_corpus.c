// Runs the fuzz targets on every file of their corpus, both whole and cut short. A whole file must
// load, unless its name begins with "bad-", in which case it must be refused.
#include "support/check.h"
#include "targets.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>

enum { LARGEST_INPUT = 1 << 16, CUTS = 16 };

static void replay_file(const char *path, bool good, bool (*target)(const uint8_t *, size_t)) {
    static uint8_t data[LARGEST_INPUT];
    size_t size = 0;
    FILE *file = fopen(path, "rb");
    if (file) {
        size = fread(data, 1, sizeof data, file);
        fclose(file);
    }
    assert_in_range(size, 1, sizeof data - 1);
    if (target(data, size) != good) {
        fail_msg("%s was %s", path, good ? "refused" : "accepted");
    }
    for (size_t cut = 0; cut < CUTS; cut++) {
        target(data, size * cut / CUTS);
    }
}

static void replay(const char *folder, bool (*target)(const uint8_t *, size_t)) {
    size_t count = 0;
    DIR *list = opendir(folder);
    for (const struct dirent *entry; list && (entry = readdir(list));) {
        if (entry->d_name[0] != '.') {
            char path[512];
            snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
            replay_file(path, strncmp(entry->d_name, "bad-", 4) != 0, target);
            count++;
        }
    }
    if (list) {
        closedir(list);
    }
    assert_true(count > 0);
}

TEST(the_readers_take_their_corpus) { replay("tests/fuzz/corpus/readers", fuzz_readers); }

TEST(the_baked_format_takes_its_corpus) { replay("tests/fuzz/corpus/baked", fuzz_baked); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readers_take_their_corpus),
        cmocka_unit_test(the_baked_format_takes_its_corpus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
