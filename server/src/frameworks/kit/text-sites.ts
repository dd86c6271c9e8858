import { addExpr } from '../../facts/create';
import type { Decl, Expr, FileFacts } from '../../facts/facts';

// A text site is a name that a framework has found in text that no grammar read, such as an attribute's value.

/** Records text sites under a tag. Their offsets may come in any order. */
export function textSiteWriter(facts: FileFacts, text: string) {
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const lineAt = (at: number): number => {
    let [low, high] = [0, lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (lineStarts[middle] <= at) low = middle;
      else high = middle;
    }
    return low + 1;
  };
  /** `context` is whatever else the site's meaning depends on, such as the class that the file names. */
  return (tag: string, name: string, at: number, context: string[] = [], owner: Decl = facts.decls[0]): Expr => {
    const line = lineAt(at);
    const args = [name, ...context].map((one) => addExpr(owner, 'string', one, line, at));
    return Object.assign(addExpr(owner, 'special', tag, line, at), { args });
  };
}

export function textSites(facts: FileFacts, tag: string): { site: Expr; context: string[] }[] {
  return facts.exprs
    .filter(({ kind, name }) => kind === 'special' && name === tag)
    .map(({ args: [site, ...context] }) => ({ site, context: context.map(({ name }) => name) }));
}
