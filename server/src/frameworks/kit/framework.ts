import type { Decl, Expr, FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import type { Resolution, Type } from '../../languages/kit/types';

/** An edge that no name in the code makes. */
export interface ProvidedEdge {
  kind: 'calls' | 'references' | 'renders' | 'overrides';
  /** Where it sits, and the declaration around that place. */
  site: { name: string; line: number; at: number; owner: Decl };
  /** Undefined for a site that is neither proved nor ruled out. */
  to: Decl | undefined;
  /** The site assigns to the target. */
  writes?: boolean;
  /** The site names the target but cannot be relied on to reach it, as with a column that has been dropped. */
  isPossible?: boolean;
  /** The framework that the edge names, if that is not its provider's. */
  via?: string;
  /** The call is made on a known class, so no override can take it. */
  isDirect?: boolean;
  /** It takes the place of dispatch: the language's own call at this site reaches the other overrides only possibly. */
  replacesDispatch?: boolean;
}

/**
 * Adds what a framework wires at run time. It sees other files only through the evaluator, which records each lookup,
 * so its edges go stale and are made again just as all others are. Each is `inferred` and names the framework.
 *
 * The last four hooks run only where the language's own rules end outside the workspace or find nothing, and get what
 * those found. That happens at many sites, so test a name before evaluating anything.
 */
export interface Provider {
  /** Adds synthetic declarations and expressions while a file is read. Like all facts, they depend on its text alone. */
  declare?(facts: FileFacts, text: string): void;
  edges?(facts: FileFacts, evaluation: Evaluation): Iterable<ProvidedEdge>;
  /** What a name, a member or a module specifier means. */
  resolve?(site: Expr, evaluation: Evaluation, found: Resolution | undefined): Resolution | undefined;
  typeOf?(expr: Expr, evaluation: Evaluation, found: Type): Type | undefined;
  typeOfDecl?(decl: Decl, evaluation: Evaluation, found: Type): Type | undefined;
  /** The function that the result of a call stands for, when a variable holds that result. */
  wrapped?(call: Expr, evaluation: Evaluation): Resolution | undefined;
}

export interface Framework {
  /** As the `via` of its edges. */
  name: string;
  /** The names of the languages, or families of languages, whose files it looks at. */
  languages: string[];
  /** For conventions that leave no mark in the code: a manifest above the file must ask for a package that matches. */
  requires?: RegExp;
  /** A file of one of these names above the file meets `requires` too. */
  configs?: string[];
  providers: Provider[];
}
