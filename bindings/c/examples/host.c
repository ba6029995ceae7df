/* A simulated subject of SGP learns two categories of line length. */

#include <stdio.h>
#include <stdlib.h>

#include "armfit.h"

static void require(ArmfitStatus status, const char *doing) {
    if (status != ARMFIT_STATUS_OK) {
        fprintf(stderr, "%s (status %d)\n", doing, (int)status);
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    const ArmfitParameter parameters[] = {
        {"specificity", 0.014}, {"retention", 0.97}, {"learning_rate", 0.8}, {"error_weight", 0.35},
        {"baseline", 0.6},      {"threshold", 1.3},  {"non_decision", 0.2},
    };
    const ArmfitDimension length = {.least = 0, .greatest = 100, .points = 101};
    const ArmfitSettings settings = {
        .learner = "SGP",
        .rule = "race",
        .parameters = parameters,
        .parameter_count = sizeof parameters / sizeof *parameters,
        .dimensions = &length,
        .dimension_count = 1,
        .categories = 2,
        .seed = 1,
    };

    /* A static array would do as well. */
    size_t bytes = armfit_bytes(&settings);
    void *memory = malloc(bytes);
    ArmfitModel *model;
    char message[100];
    require(armfit_create(&settings, memory, bytes, &model, message, sizeof message), message);

    for (int block = 1; block <= 4; block++) {
        int correct = 0;
        double log_likelihood = 0;
        for (int trial = 0; trial < 50; trial++) {
            int category = trial % 2;
            double stimulus = 30 + 25 * category + trial * 7 % 15, evidence[2], term;
            ArmfitOutcome outcome;
            require(armfit_predict(model, &stimulus, evidence), "predicting");
            require(armfit_draw(model, evidence, 0, &outcome), "drawing");
            require(armfit_score(model, evidence, outcome, &term), "scoring");
            require(armfit_learn(model, &stimulus, category), "learning");
            correct += outcome.choice == category;
            log_likelihood += term;
        }
        printf("Block %d: %d of 50 correct, log-likelihood %.2f\n", block, correct, log_likelihood);
    }
    free(memory);
    return EXIT_SUCCESS;
}
