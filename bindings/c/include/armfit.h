/* The Adaptive Representation Model of category learning, and its rivals. See docs/c.md. */

#ifndef ARMFIT_H
#define ARMFIT_H

/* Written by cbindgen from src/api; `./check` holds it to that. */

#include <stddef.h>
#include <stdint.h>

/**
 * How a call ended. After any error the model is as it was.
 */
typedef enum ArmfitStatus {
  /**
   * It succeeded.
   */
  ARMFIT_STATUS_OK = 0,
  /**
   * A pointer is null, or a name or number is not one that can be used.
   */
  ARMFIT_STATUS_INVALID = 1,
  /**
   * There is no such category.
   */
  ARMFIT_STATUS_CATEGORY = 2,
  /**
   * The model has no room for another trace, node or cluster.
   */
  ARMFIT_STATUS_FULL = 3,
  /**
   * The memory is too small for the model.
   */
  ARMFIT_STATUS_MEMORY = 4,
} ArmfitStatus;

/**
 * A model that computes in double. It lives in the memory that it was made in, which must not be moved or copied.
 */
typedef struct ArmfitModel ArmfitModel;

/**
 * The same, in float.
 */
typedef struct ArmfitModelF ArmfitModelF;

/**
 * A parameter, under the name that it has in `fits.csv`.
 */
typedef struct ArmfitParameter {
  /**
   * Such as "threshold". "specificity" stands for every dimension that lacks its own, such as "specificity_2".
   */
  const char *name;
  /**
   * Its value.
   */
  double value;
} ArmfitParameter;

/**
 * The stimuli along one dimension.
 */
typedef struct ArmfitDimension {
  /**
   * The least of them.
   */
  double least;
  /**
   * The greatest.
   */
  double greatest;
  /**
   * For SE to SGPL, how many evenly spaced points of the grid lie from one to the other.
   */
  size_t points;
} ArmfitDimension;

/**
 * What a model is made of. Nothing that it points to is needed once the model is made.
 */
typedef struct ArmfitSettings {
  /**
   * One of ARM's sixteen variants, such as "SGP", or "GCM", "prototype", "delta", "ALCOVE" or "SUSTAIN".
   */
  const char *learner;
  /**
   * "race", "ffi", "lba", "diffusion", "lca", "luce" or "softmax".
   */
  const char *rule;
  /**
   * Every parameter of both, and no other.
   */
  const struct ArmfitParameter *parameters;
  /**
   * How many those are.
   */
  size_t parameter_count;
  /**
   * Each dimension of a stimulus.
   */
  const struct ArmfitDimension *dimensions;
  /**
   * How many those are, from 1 to 64.
   */
  size_t dimension_count;
  /**
   * The number of categories, from 2 to 64. They are counted from 0.
   */
  size_t categories;
  /**
   * The most traces of an instance model, nodes of ALCOVE or clusters of SUSTAIN.
   */
  size_t capacity;
  /**
   * The category whose anchor is the lowest stimulus. If it is the same as the next, there are no anchors.
   */
  size_t low_anchor;
  /**
   * The category whose anchor is the highest stimulus.
   */
  size_t high_anchor;
  /**
   * The share of trials that are lapses.
   */
  double lapse;
  /**
   * The seed of the draws, and of any background exemplars.
   */
  uint64_t seed;
} ArmfitSettings;

/**
 * What a subject did.
 */
typedef struct ArmfitOutcome {
  /**
   * The category chosen, or -1 for no response.
   */
  int32_t choice;
  /**
   * The seconds that a response took, or with none the deadline that passed. It is 0 where that is not known.
   */
  double time;
} ArmfitOutcome;

/**
 * The same, in float.
 */
typedef struct ArmfitOutcomeF {
  /**
   * The category chosen, or -1 for no response.
   */
  int32_t choice;
  /**
   * The seconds that a response took, or with none the deadline that passed. It is 0 where that is not known.
   */
  float time;
} ArmfitOutcomeF;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The bytes of memory, of any alignment, that a model of these settings needs; 0 if they are not valid.
 */
size_t armfit_bytes(const struct ArmfitSettings *settings);

/**
 * Makes a `model` that knows nothing yet, in so many `bytes` of `memory`. Nothing has to be freed.
 *
 * If it fails, the cause is written to `message`, which has room for `message_bytes` and may be null.
 */
enum ArmfitStatus armfit_create(const struct ArmfitSettings *settings,
                                void *memory,
                                size_t bytes,
                                struct ArmfitModel **model,
                                char *message,
                                size_t message_bytes);

/**
 * Writes the `evidence` for each category, given a `stimulus`. It includes the baseline.
 */
enum ArmfitStatus armfit_predict(const struct ArmfitModel *model, const double *stimulus, double *evidence);

/**
 * Learns from a trial whose feedback showed this `category`, or -1 if there was no feedback.
 */
enum ArmfitStatus armfit_learn(struct ArmfitModel *model, const double *stimulus, int32_t category);

/**
 * Learns from a trial whose feedback said only that this `response` was wrong.
 */
enum ArmfitStatus armfit_learn_wrong(struct ArmfitModel *model, const double *stimulus, int32_t response);

/**
 * Writes the log probability of an `outcome` given the `evidence`, which for a timed response is a log density.
 */
enum ArmfitStatus armfit_score(const struct ArmfitModel *model,
                               const double *evidence,
                               struct ArmfitOutcome outcome,
                               double *log_probability);

/**
 * Draws an `outcome` given the `evidence`. A `deadline` of 0 is none.
 */
enum ArmfitStatus armfit_draw(struct ArmfitModel *model,
                              const double *evidence,
                              double deadline,
                              struct ArmfitOutcome *outcome);

/**
 * `armfit_bytes`, in float.
 */
size_t armfit_bytes_f(const struct ArmfitSettings *settings);

/**
 * `armfit_create`, in float.
 */
enum ArmfitStatus armfit_create_f(const struct ArmfitSettings *settings,
                                  void *memory,
                                  size_t bytes,
                                  struct ArmfitModelF **model,
                                  char *message,
                                  size_t message_bytes);

/**
 * `armfit_predict`, in float.
 */
enum ArmfitStatus armfit_predict_f(const struct ArmfitModelF *model, const float *stimulus, float *evidence);

/**
 * `armfit_learn`, in float.
 */
enum ArmfitStatus armfit_learn_f(struct ArmfitModelF *model, const float *stimulus, int32_t category);

/**
 * `armfit_learn_wrong`, in float.
 */
enum ArmfitStatus armfit_learn_wrong_f(struct ArmfitModelF *model, const float *stimulus, int32_t response);

/**
 * `armfit_score`, in float.
 */
enum ArmfitStatus armfit_score_f(const struct ArmfitModelF *model,
                                 const float *evidence,
                                 struct ArmfitOutcomeF outcome,
                                 float *log_probability);

/**
 * `armfit_draw`, in float.
 */
enum ArmfitStatus armfit_draw_f(struct ArmfitModelF *model,
                                const float *evidence,
                                float deadline,
                                struct ArmfitOutcomeF *outcome);

#ifdef __cplusplus
} // extern "C"
#endif // __cplusplus

#endif /* ARMFIT_H */
