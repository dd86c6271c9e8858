/** What each signal counts for when files are ranked for a task. docs/context.md has what each adds. */
export const taskWeights = {
  /** A word in these parts, against one in the title. */
  prose: 0.35,
  code: 0.2,
  /** A name in these parts or forms, against a name in code style in the title. */
  mentionInProse: 0.6,
  mentionInCode: 0.3,
  capitalised: 0.5,
  plainWord: 0.2,

  /** BM25 of the whole file, of its best symbols and of its path, each as a share of the best. */
  fileWords: 1,
  symbolWords: 0.8,
  pathWords: 0.35,
  mentions: 0.5,
  frames: 0.7,
  paths: 0.9,
  quotes: 0.65,
  /** For a short task: a few lines that have many of the task's words. */
  passages: 0.9,
  /** The file holds what the best matches call. */
  proximity: 0.1,
  /** Large files are changed more often. */
  size: 0.04,
  centrality: 0.01,
  /** Tests and generated code rank below implementations. */
  role: 0.6,
};

export type TaskWeights = typeof taskWeights;
