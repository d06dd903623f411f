import { type AbsentParameters, refuseListed } from "@gbt/core/internal";
import { ABSENT_DATA_OPTIONS } from "@gbt/dmatrix/internal";

/** XGBoost's parameters that gbt does not have, each with what to do instead. */
export const ABSENT_PARAMETERS: AbsentParameters = [
  ...ABSENT_DATA_OPTIONS,
  [["updater", "updater_seq"], "Choose the tree method with treeMethod, or give refresh."],
  [
    ["process_type", "refresh_leaf"],
    "To fit the leaves of a model again, give it as initModel, with refresh.",
  ],
  [
    ["default_direction", "opt_dense_col"],
    "Each split learns where missing values go; see also unseenMissing.",
  ],
  [["sketch_eps", "sketch_ratio"], "The quantiles of approx follow maxBin."],
  [["max_cached_hist_node"], "Limit the histograms with histogramMemory."],
  [
    [
      "sparse_threshold",
      "single_precision_histogram",
      "deterministic_histogram",
      "debug_synchronize",
    ],
    "Storage is chosen from the data, and sums are always exact.",
  ],
  [["lambdarank_bias_norm"], "The correction for position bias has no setting."],
  [
    ["num_pairsample", "fix_list_weight"],
    "Use lambdarankNumPairPerSample, and weights for the groups.",
  ],
  [
    ["feature_selector", "top_k", "lambda_bias", "tolerance", "max_row_perbatch"],
    "There is no linear booster.",
  ],
  [["num_target", "num_feature"], "It is taken from the data."],
  [["num_trees", "rng_state"], "It is the state of a model, not a setting; see rounds and seed."],
  [["boost_from_average"], "The base score is estimated unless baseScore is given."],
  [["seed_per_iteration"], "Every round already has its own draws."],
  [["validate_parameters"], "Parameters are always checked."],
  [["disable_default_eval_metric"], "Naming any metrics replaces the default one."],
  [["maximize"], "Each metric says which way is better, with higherIsBetter."],
  [["evals", "eval_set"], "Give validation data as valid."],
  [["obj", "custom_metric", "feval"], "Pass your own objects as objective and metrics."],
  [
    ["callbacks", "verbose_eval", "evals_result"],
    "Use onRound, and read the scores from model.history.",
  ],
  [["importance_type"], "It is not a setting of training."],
  [["silent"], "Use verbosity."],
  [["use_label_encoder"], "Class labels are always encoded."],
  [
    ["gpu_id", "predictor", "use_rmm", "use_cuda_async_pool", "fail_on_invalid_gpu_id"],
    "There is no CUDA code; device says where to train.",
  ],
];

/** `name` is in snake_case. */
export function refuseAbsentParameter(name: string): void {
  refuseListed(ABSENT_PARAMETERS, name);
}
