import type { Decl, FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';

/** An edge that no name in the code makes. It is always `inferred`. */
export interface ProvidedEdge {
  kind: 'calls' | 'references';
  /** Where it sits, and the declaration around that place. */
  site: { name: string; line: number; at: number; owner: Decl };
  to: Decl;
}

/**
 * An edge provider: it adds what a framework wires at run time. It sees other files only through the evaluator, which
 * records each lookup, so its edges go stale and are made again just as all others are.
 */
export interface Provider {
  /** Adds synthetic declarations while a file is read. Like all facts, they may depend on its text alone. */
  declare?(facts: FileFacts): void;
  edges?(facts: FileFacts, evaluation: Evaluation): Iterable<ProvidedEdge>;
}

export interface Framework {
  /** As the `via` of its edges. */
  name: string;
  /** The names of the languages, or families of languages, whose files it looks at. */
  languages: string[];
  providers: Provider[];
}
