/* A simulated session for each learner and rule, in float and in double. Its log has every number's bits. */

#include <stdbool.h>

/* Gives the log to `put`, letter by letter, and tells whether every call succeeded. It needs no C library. */
bool run_sessions(void (*put)(char));
