/* Holds the library to its refusals, and then prints the sessions' log. */

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../examples/session.h"
#include "armfit.h"

static const ArmfitParameter PARAMETERS[] = {
    {"specificity", 0.1}, {"retention", 0.9}, {"baseline", 0.5}, {"threshold", 1.3},
    {"non_decision", 0.2}, {"leak", 1},       {"competition", 1}, {"leak", 2},
};
static const ArmfitDimension LINE = {0, 100, 0};
static const ArmfitSettings GOOD = {
    .learner = "ICM2", .rule = "race", .parameters = PARAMETERS, .parameter_count = 5,
    .dimensions = &LINE, .dimension_count = 1, .categories = 2, .capacity = 2,
};

static void refused(ArmfitSettings settings, ArmfitStatus expected, const char *cause) {
    static char memory[4096];
    char message[100], tiny[4];
    ArmfitModel *model = (ArmfitModel *)memory;
    assert(armfit_create(&settings, memory, sizeof memory, &model, message, sizeof message) == expected);
    if (model || !strstr(message, cause)) {
        fprintf(stderr, "`%s` is not in `%s`\n", cause, message);
        abort();
    }
    assert(armfit_create(&settings, memory, sizeof memory, &model, tiny, sizeof tiny) == expected && strlen(tiny) == 3);
}

#define REFUSED(change, status, cause)                \
    do {                                              \
        ArmfitSettings it = GOOD;                     \
        change;                                       \
        refused(it, ARMFIT_STATUS_##status, (cause)); \
    } while (0)

static void bad_settings_name_their_cause(void) {
    ArmfitParameter changed[5];
    memcpy(changed, PARAMETERS, sizeof changed);
    changed[1].value = NAN;
    REFUSED(it.learner = NULL, INVALID, "null");
    REFUSED(it.learner = "ICM3", INVALID, "no learner ICM3");
    REFUSED(it.learner = "\xff", INVALID, "UTF-8");
    REFUSED(it.rule = "vote", INVALID, "no rule vote");
    REFUSED(it.parameter_count = 4, INVALID, "no value is given for non_decision");
    REFUSED(it.parameter_count = 6, INVALID, "no use for the parameter leak");
    REFUSED(it.parameter_count = 8, INVALID, "two values for leak");
    REFUSED(it.parameters = changed, INVALID, "retention must be");
    REFUSED(it.dimension_count = 0, INVALID, "dimension_count");
    REFUSED(it.categories = 65, INVALID, "categories");
    REFUSED(it.lapse = 2, INVALID, "lapse");
    REFUSED(it.high_anchor = 2, CATEGORY, "no category 2");
    REFUSED((it.high_anchor = 1, it.learner = "GCM"), INVALID, "no anchors in GCM");
    REFUSED(it.capacity = SIZE_MAX, MEMORY, "too small");
    assert(armfit_bytes(NULL) == 0);
}

/* The sanitisers see any byte past the end, and any value that is not aligned. */
static void a_model_keeps_to_its_memory_at_any_alignment(void) {
    ArmfitSettings settings = GOOD;
    settings.rule = "lca", settings.parameter_count = 7;
    size_t bytes = armfit_bytes(&settings);
    for (size_t offset = 0; offset < 8; offset++) {
        char *memory = malloc(offset + bytes);
        ArmfitModel *model;
        ArmfitOutcome outcome;
        double stimulus = 40, bad = INFINITY, evidence[2], later[2], term;
        assert(armfit_create(&settings, memory + offset, 100, &model, NULL, 0) == ARMFIT_STATUS_MEMORY);
        assert(armfit_create(&settings, memory + offset, bytes, &model, NULL, 0) == ARMFIT_STATUS_OK);
        assert(!armfit_learn(model, &stimulus, 0) && !armfit_learn(model, &stimulus, 1));
        assert(!armfit_predict(model, &stimulus, evidence) && evidence[0] == 0.5 + 0.9 && evidence[1] == 0.5 + 1);
        assert(!armfit_draw(model, evidence, 0, &outcome) && outcome.time > 0.2);

        assert(armfit_score(model, evidence, outcome, &term) == ARMFIT_STATUS_INVALID);
        assert(armfit_draw(model, evidence, -1, &outcome) == ARMFIT_STATUS_INVALID);
        assert(armfit_learn(model, &stimulus, 0) == ARMFIT_STATUS_FULL);
        assert(armfit_learn(model, &stimulus, -2) == ARMFIT_STATUS_CATEGORY);
        assert(armfit_learn_wrong(model, &stimulus, -1) == ARMFIT_STATUS_CATEGORY);
        assert(armfit_learn(model, &bad, -1) == ARMFIT_STATUS_INVALID);
        assert(armfit_learn(NULL, &stimulus, 0) == ARMFIT_STATUS_INVALID);
        assert(armfit_predict(model, &stimulus, NULL) == ARMFIT_STATUS_INVALID);
        assert(!armfit_predict(model, &stimulus, later) && !memcmp(evidence, later, sizeof later));
        free(memory);
    }
}

static void put(char letter) { putchar(letter); }

int main(void) {
    bad_settings_name_their_cause();
    a_model_keeps_to_its_memory_at_any_alignment();
    return run_sessions(put) ? EXIT_SUCCESS : EXIT_FAILURE;
}
