#include "cli/query/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// As "d.ddde+xx". Up to DBL_DIG digits survive in any normal double, so if fewer will do, they
// show as trailing zeros.
static spelled_number fewest_digits(double size) {
    spelled_number result;
    for (int digits = size < DBL_MIN ? 1 : DBL_DIG;; digits++) {
        snprintf(result.text, sizeof result.text, "%#.*e", digits - 1, size);
        double read_back = strtod(result.text, NULL);
        // Doubles lie twice as far apart above a power of two as below it, so the next decimal
        // up may read back where the nearest does not.
        if (read_back < size && result.text[digits] != '9' && digits > DBL_DIG) {
            spelled_number above = result;
            above.text[digits]++;
            if (strtod(above.text, NULL) == size) {
                return above;
            }
        }
        if (read_back == size || digits == DBL_DECIMAL_DIG) {
            return result;
        }
    }
}

spelled_number spell_number(double number) {
    if (number == 0 || !isfinite(number)) {
        return number == 0 ? (spelled_number){"0"} : (spelled_number){"null"};
    }
    spelled_number scientific = fewest_digits(fabs(number));
    char *end = scientific.text + strcspn(scientific.text, "e");
    int exponent = (int)strtol(end + 1, NULL, 10);
    char *digits = scientific.text + 1;
    digits[0] = scientific.text[0]; // Over the decimal point.
    while (end[-1] == '0') {
        end--;
    }
    int count = (int)(end - digits);

    // Digit i stands for 10^(lead - i), and zeros fill the way to the units.
    int lead = exponent < -6 || exponent > 20 ? 0 : exponent;
    spelled_number result = {"-"};
    char *next = result.text + (number < 0);
    for (int i = lead < 0 ? lead : 0; i < count || i <= lead; i++) {
        if (i == lead + 1) {
            *next++ = '.';
        }
        *next++ = (char)(i >= 0 && i < count ? digits[i] : '0');
    }
    if (lead != exponent) {
        snprintf(next, sizeof "e-324", "e%d", exponent % 1000);
    }
    return result;
}
