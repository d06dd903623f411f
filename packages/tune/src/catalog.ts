// Objectives and metrics by name. This package knows none, so whoever assembles it hands these in.
import type { Declarations, LabelRule, Metric, Objective } from "@gbt/core";
import type { Model } from "@gbt/model";
import type { Options } from "./learner.js";

/** What is known of an objective: all of it, or what a model file records. */
export type Traits = Omit<Objective, "gradients">;

/** The labels that are to be scored. */
export interface Labels {
  readonly targets: number;
  every(test: LabelRule["accepts"]): boolean;
}

export type MetricOrName = string | Metric;
export type MetricChoice = MetricOrName | readonly MetricOrName[];

export interface Catalog {
  /** The settings that only some objectives and metrics read. */
  readonly lossParameters: Declarations;
  /** Of a model's objective, under these settings in place of its own. */
  traitsOf(model: Model, settings?: object): Traits;
  /** One name may stand for several. */
  metrics(choice: MetricChoice, settings: object): Metric[];
  /** Which of `lossParameters` they read. */
  settingsOfMetrics(choice: MetricChoice): string[];
  /** Refuses settings that neither the objective nor the metrics read. */
  checkSettings(options: Options, objective: Pick<Objective, "name">, metrics: MetricChoice): void;
  /** Refuses metrics that would take a classifier's margins for probabilities. */
  checkHasProbabilities(traits: Traits, metrics: MetricChoice): void;

  /** Those that score an objective where none are named. The last is the one to stop on. There may be none. */
  suitableMetrics(traits: Traits, labels: Labels, settings: object): MetricOrName[];
  /** The same, but it refuses if there is none. */
  defaultMetrics(traits: Traits, labels: Labels, settings: object): MetricOrName[];
  /** The usual one for any objective of this link. */
  metricOfLink(traits: Traits, labels: Labels): string | undefined;
  /** Those that are easier to judge than the loss, to report beside it. */
  companionMetrics(traits: Traits, labels: Labels): string[];
  /** For a model of quantiles: each one's own. */
  quantileMetrics(traits: Traits): string[];
}
