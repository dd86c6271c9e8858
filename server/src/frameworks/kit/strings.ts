import type { Decl, Expr, FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import type { ProvidedEdge, Provider } from './framework';

export interface StringTable {
  /** The string literals of a file that name a symbol. */
  strings(facts: FileFacts): Iterable<Expr>;
  /** What the whole string names, or the edges of its parts. */
  named(literal: Expr, ev: Evaluation): Decl | ProvidedEdge[] | undefined;
  /** The default is a reference. */
  kind?: ProvidedEdge['kind'];
}

/** A string names a symbol. */
export const namingStrings = ({ strings, named, kind = 'references' }: StringTable): Provider => ({
  *edges(facts, ev) {
    for (const literal of strings(facts)) {
      const to = named(literal, ev);
      if (Array.isArray(to)) yield* to;
      else if (to)
        yield { kind, site: { name: to.name, line: literal.line, at: literal.at, owner: literal.owner }, to };
    }
  },
});
