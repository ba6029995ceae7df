#include "session.h"

#include "armfit.h"

enum { TRIALS = 40, MOST_PARAMETERS = 9, CAPACITY = 80 };

typedef struct {
    const char *learner, *rule;
    size_t dimensions, categories, high_anchor;
    ArmfitParameter parameters[MOST_PARAMETERS];
} Case;

#define TIMED {"threshold", 1.25}, {"non_decision", 0.25}
#define LINKED {"sharpness", 2}, {"output_gain", 2.5}

static const Case CASES[] = {
    {"SGPL", "race", 1, 2, 1,
     {{"specificity", 8}, {"retention", 0.96}, {"learning_rate", 0.8}, {"error_weight", 0.35}, {"inhibition", 0.05},
      {"baseline", 0.5}, TIMED}},
    {"IBM1", "lba", 2, 3, 0, {{"specificity", 3}, {"specificity_2", 1}, {"forgetting", 0.8}, {"start_range", 0.5}, TIMED}},
    {"GCM", "luce", 2, 3, 0, {{"specificity", 3}, {"retention", 0.9}, {"baseline", 0.5}, {"determinism", 1.5}}},
    {"prototype", "ffi", 2, 3, 0,
     {{"specificity", 2}, {"retention", 0.9}, {"output_gain", 2.5}, {"baseline", 0.5}, {"feed_forward", 0.3}, TIMED}},
    {"delta", "diffusion", 2, 2, 0, {{"weight_rate", 0.1}, LINKED, {"drift_sd", 0.5}, TIMED}},
    {"ALCOVE", "softmax", 2, 3, 0,
     {{"sensitivity", 2}, {"weight_rate", 0.1}, {"attention_rate", 0.01}, LINKED, {"determinism", 1.5}}},
    {"SUSTAIN", "race", 2, 3, 0,
     {{"attention_focus", 3}, {"cluster_competition", 1.5}, {"learning_rate", 0.1}, LINKED, {"baseline", 0.5}, TIMED}},
};
static const ArmfitDimension DIMENSIONS[] = {{0, 1, 17}, {0, 1, 17}};

static unsigned char memory[6144];

/* A number's bytes, the lowest first. */
static void put_bits(void (*put)(char), const void *number, size_t bytes) {
    for (const unsigned char *byte = number; bytes--; byte++) {
        put("0123456789abcdef"[*byte >> 4]);
        put("0123456789abcdef"[*byte & 15]);
    }
    put(' ');
}

/* One trial in seven has no feedback, and on one in three an error is only called wrong. */
#define SESSION(name, Real, Model, Outcome, suffix)                                                          \
    static bool name(const ArmfitSettings *settings, void (*put)(char)) {                                    \
        Model *model;                                                                                        \
        if (armfit_create##suffix(settings, memory, sizeof memory, &model, NULL, 0)) return false;           \
        for (int trial = 0; trial < TRIALS; trial++) {                                                       \
            int step = trial * 5 % 16, category = step * (int)settings->categories / 16;                     \
            Real stimulus[] = {(Real)step / 16, (Real)(trial % 4) / 4}, evidence[3], term;                   \
            Outcome outcome;                                                                                 \
            if (armfit_predict##suffix(model, stimulus, evidence)) return false;                             \
            if (armfit_draw##suffix(model, evidence, 1, &outcome)) return false;                             \
            if (armfit_score##suffix(model, evidence, outcome, &term)) return false;                         \
            if (trial % 3 == 0 && outcome.choice >= 0 && outcome.choice != category                          \
                    ? armfit_learn_wrong##suffix(model, stimulus, outcome.choice)                            \
                    : armfit_learn##suffix(model, stimulus, trial % 7 == 6 ? -1 : category))                 \
                return false;                                                                                \
            for (size_t each = 0; each < settings->categories; each++) put_bits(put, evidence + each, sizeof term); \
            put_bits(put, &outcome.choice, sizeof outcome.choice);                                           \
            put_bits(put, &outcome.time, sizeof term);                                                       \
            put_bits(put, &term, sizeof term);                                                               \
            put('\n');                                                                                       \
        }                                                                                                    \
        return true;                                                                                         \
    }

SESSION(in_float, float, ArmfitModelF, ArmfitOutcomeF, _f)
SESSION(in_double, double, ArmfitModel, ArmfitOutcome, )

bool run_sessions(void (*put)(char)) {
    for (const Case *it = CASES; it < CASES + sizeof CASES / sizeof *CASES; it++) {
        size_t count = 0;
        while (count < MOST_PARAMETERS && it->parameters[count].name) count++;
        const ArmfitSettings settings = {
            .learner = it->learner,
            .rule = it->rule,
            .parameters = it->parameters,
            .parameter_count = count,
            .dimensions = DIMENSIONS,
            .dimension_count = it->dimensions,
            .categories = it->categories,
            .capacity = CAPACITY,
            .high_anchor = it->high_anchor,
            .lapse = 0.02,
            .seed = 1,
        };
        if (!in_float(&settings, put) || !in_double(&settings, put)) return false;
    }
    return true;
}
