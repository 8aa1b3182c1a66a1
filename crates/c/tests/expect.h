/* An assertion that NDEBUG cannot turn off, and that shows the library's last message. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tilebase.h"

#define EXPECT(condition)                                                                     \
    do {                                                                                      \
        if (!(condition)) {                                                                   \
            fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n", __FILE__, __LINE__,        \
                    #condition, tilebase_last_error());                                       \
            exit(1);                                                                          \
        }                                                                                     \
    } while (0)

#define EXPECT_FAILURE(call, status, words) \
    EXPECT((call) == (status) && strstr(tilebase_last_error(), (words)))

#define EXPECT_NULL(call, name) EXPECT_FAILURE(call, TILEBASE_NULL_POINTER, "`" name "` is null")
