// The declarations of a SCIP document, as facts.
import { addDecl, addExpr, createFacts } from '../facts/create';
import { Flag, isClassLike, type Decl, type DeclKind, type FileFacts } from '../facts/facts';
import { familyOf, languageOfPath } from '../languages';
import { hasPackageClause, scipDialectOf } from '../languages/scip';
import { kindOf, type Mention, type PlacedDocument } from './document';
import type { Information } from './schema';

export interface DeclaredDocument extends PlacedDocument {
  path: string;
  facts: FileFacts;
  /** A symbol with several definitions, such as overloads, has the last. */
  declared: Map<string, Decl>;
}

export function declare(
  path: string,
  placed: PlacedDocument,
  about: ReadonlyMap<string, Information>,
): DeclaredDocument {
  const { positions, mentions, problem } = placed;
  const text = positions.text ?? '';
  const language = languageOfPath(path)?.language;
  const family = language && familyOf(language);
  const facts = Object.assign(createFacts(scipDialectOf(family)), { problem });
  const module = addDecl(facts, 'module', '', Flag.Hidden, undefined);
  module.end = mentions.reduce((last, { end, whole }) => Math.max(last, end, whole?.[1] ?? 0), text.length);
  module.endLine = positions.lineAt(module.end);
  const declared = new Map<string, Decl>();
  const byNames = new Map<string, Decl>();
  let last = module;

  const add = (kind: DeclKind, name: string, flags: number, parent: Decl, at: number, whole: number[]): Decl => {
    const decl = addDecl(facts, kind, name, flags, parent);
    // An enclosing range may include the comment, and may be only the value.
    const comments = /^(?:\s*(?:\/\/.*|\/\*[^]*?\*\/))*\s*/.exec(text.slice(whole[0], at))?.[0].length ?? 0;
    const start = whole[0] > at ? positions.indentedStart(at) : whole[0] + comments;
    const end = Math.max(at, whole[1]);
    const body = text.slice(at, end).search(/\s*(\{|=>|\n)/);
    const docStart = Math.min(whole[0], positions.commentStart(start));
    Object.assign(decl, { at, start, end, docStart, bodyStart: body > 0 ? at + body : end });
    [decl.line, decl.startLine, decl.endLine] = [at, start, end].map((offset) => positions.lineAt(offset));
    return decl;
  };
  const holderOf = ({ moniker, at }: Mention): Decl => {
    let around = last;
    while (around.parent && at >= around.end) around = around.parent;
    const [outer, holderName] = [moniker.names.slice(0, -1), moniker.names.at(-2)];
    if (holderName === undefined) return around;
    if (around.name === holderName || (around.parent && !isClassLike(around.kind) && around.kind !== 'namespace'))
      return around;
    const block = family === 'rust' ? [...text.slice(0, at).matchAll(/^[ \t]*(?:unsafe )?impl\b/gm)].at(-1) : undefined;
    const type = byNames.get(`${moniker.place.join()} ${outer.join()}`);
    if (type && !block && !moniker.trait) return type;
    // A member outside its type, as in a Rust impl or with a Go receiver.
    const start = block ? block.index + block[0].search(/\S/) : positions.indentedStart(at);
    const whole = [start, Math.max(positions.blockEnd(start), at + 1)];
    return add('extension', holderName, Flag.Hidden, around.kind === 'namespace' ? around : module, start, whole);
  };

  const definitions = mentions.filter(({ isDefinition }) => isDefinition);
  if (hasPackageClause(family))
    facts.namespace = /^package ([\w.]+)/m.exec(text)?.[1] ?? definitions.at(-1)?.moniker.place.join('.') ?? '';
  definitions.forEach((mention, i) => {
    const { symbol, moniker, suffix, at, end } = mention;
    const information = about.get(symbol);
    if (suffix === '/' && at === 0) return void declared.set(symbol, module);
    const written = text.slice(at, end);
    const name = suffix === '/' ? written || moniker.place.at(-1) : suffix === ':' ? written : moniker.names.at(-1);
    if (!name) return;
    const parent = holderOf(mention);
    let kind = kindOf(mention, information);
    if (kind === 'function' && (parent.kind === 'extension' || isClassLike(parent.kind))) kind = 'method';
    const sharesLine = (other: Mention | undefined): boolean =>
      other !== undefined && positions.lineAt(other.at) === positions.lineAt(at) && other.end > 0;
    const isFirst = !sharesLine(definitions[i - 1]);
    const whole = mention.whole ?? [isFirst ? positions.indentedStart(at) : at, isFirst ? positions.blockEnd(at) : end];
    const head = text.slice(positions.indentedStart(at), at);
    const isHeldBack =
      family === 'typescript' ? !parent.parent && text !== '' && !/\bexport\b(?! default)[^;{]*$/.test(head) : false;
    const decl = (last = add(kind, name, isHeldBack ? 0 : Flag.Exported, parent, at, whole));
    if (/\bstatic\b[^;{]*$/.test(head) && isClassLike(parent.kind)) decl.flags |= Flag.Static;
    const earlier = declared.get(symbol);
    if (earlier?.parent === parent && earlier.kind === kind) {
      earlier.flags |= Flag.Partial | Flag.Abstract;
      decl.flags |= Flag.Partial;
    }
    const own = suffix === '/' ? { ...moniker, names: [name], place: moniker.place.slice(0, -1) } : moniker;
    decl.decorators = [addExpr(decl, 'string', JSON.stringify(own), decl.line, at)];
    declared.set(symbol, decl);
    byNames.set(`${moniker.place.join()} ${moniker.names.join()}`, decl);
  });
  return { ...placed, path, facts, declared };
}
