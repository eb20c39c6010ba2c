// Numbers as text that reads back to the same bits.
#ifndef CLI_QUERY_NUMBER_H
#define CLI_QUERY_NUMBER_H

typedef struct spelled_number {
    char text[40];
} spelled_number;

// With the fewest digits, and with an exponent only below 1e-6 and from 1e21. Zero has no sign,
// and what is not finite is "null".
spelled_number spell_number(double number);

#endif
