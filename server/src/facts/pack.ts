import { ByteReader, ByteWriter } from './bytes';
import { addDecl, addExpr, createFacts } from './create';
import { declKinds, exprKinds, none, uses, type Decl, type Expr, type FileFacts } from './facts';
import { interned } from './hash';
import { isSymbol, type Outline, type OutlineSymbol } from './outline';
import { shapeOf, surfaceOf, type SurfaceOptions } from './surface';
import { wordFilterOf } from './word-filter';

// The packed form is: strings, header, surface, word filter, declarations, expressions, and the declarations' expressions.
// Released packs hold this form, with the codes of the kinds, so a change to either needs a reader for the old one.

const codesOf = <Name>(names: readonly Name[]): Map<Name, number> => new Map(names.map((name, code) => [name, code]));
const declCodes = codesOf(declKinds);
const exprCodes = codesOf(exprKinds);
const useCodes = codesOf(uses);
/** Which optional fields follow an expression's kind. */
const Has = { Name: 1, Target: 2, Args: 4, Decl: 8, Flow: 16, NewOwner: 32, NewLine: 64 } as const;

export function packFacts(facts: FileFacts, source: string, options?: SurfaceOptions): Uint8Array {
  const strings = new Map<string, number>();
  const out = new ByteWriter(16 * facts.decls.length + 8 * facts.exprs.length);
  const text = (value: string): void => {
    let id = strings.get(value);
    if (id === undefined) strings.set(value, (id = strings.size));
    out.uint(id);
  };
  [facts.dialect, facts.namespace, facts.problem].forEach(text);
  for (const { buffer } of [surfaceOf(facts, options), wordFilterOf(source)]) {
    out.uint(buffer.byteLength);
    out.raw(new Uint8Array(buffer));
  }
  writeDecls(out, facts.decls, text);
  writeExprs(out, facts.exprs, text);
  for (const decl of facts.decls) writeLinks(out, decl);

  const texts = [...strings.keys()];
  const encoded = Buffer.from(texts.join(''));
  const body = out.finish();
  const packed = new ByteWriter(3 * texts.length + encoded.length + body.length + 20);
  packed.uint(texts.length);
  for (const value of texts) packed.uint(value.length);
  packed.uint(encoded.length);
  packed.raw(encoded);
  packed.raw(body);
  return packed.finish();
}

export function readOutline(packed: Uint8Array): Outline {
  const { facts, surface, words, shapes } = readDecls(new ByteReader(packed));
  const symbols: OutlineSymbol[] = [];
  const positions = new Int32Array(facts.decls.length);
  for (const decl of facts.decls) {
    const parent = decl.parent ? positions[decl.parent.index] : -1;
    positions[decl.index] = isSymbol(decl) ? symbols.length : parent;
    if (!isSymbol(decl)) continue;
    const { name, kind, flags, line, at, docStart, start, bodyStart, end, startLine, endLine } = decl;
    const shape = shapes.get(decl) ?? 0;
    symbols.push({
      name,
      kind,
      flags,
      parent,
      decl: decl.index,
      line,
      at,
      docStart,
      start,
      bodyStart,
      end,
      startLine,
      endLine,
      shape,
    });
  }
  const { dialect, namespace, problem } = facts;
  const aligned = (bytes: Uint8Array): Uint32Array => new Uint32Array(new Uint8Array(bytes).buffer);
  return { dialect, namespace, problem, symbols, surface: aligned(surface), words: aligned(words) };
}

export function unpackFacts(packed: Uint8Array): FileFacts {
  const input = new ByteReader(packed);
  const { facts, strings } = readDecls(input);
  readExprs(input, facts, strings);
  for (const decl of facts.decls) readLinks(input, decl);
  return facts;
}

function writeDecls(out: ByteWriter, decls: Decl[], text: (value: string) => void): void {
  out.uint(decls.length);
  let previous = { start: 0, startLine: 0 };
  for (const decl of decls) {
    out.uint(declCodes.get(decl.kind) ?? 0);
    text(decl.name);
    out.uint(decl.flags);
    out.uint(decl.index - (decl.parent ?? decl).index);
    out.int(decl.start - previous.start);
    out.int(decl.startLine - previous.startLine);
    out.int(decl.at - decl.start);
    out.int(decl.docStart - decl.start);
    out.int(decl.end - decl.start);
    out.int(decl.end - decl.bodyStart);
    out.int(decl.line - decl.startLine);
    out.int(decl.endLine - decl.startLine);
    if (decl.kind === 'method') out.uint(shapeOf(decl));
    previous = decl;
  }
}

function readDecls(input: ByteReader) {
  const lengths: number[] = [];
  for (let left = input.uint(); left > 0; left--) lengths.push(input.uint());
  const encoded = input.raw(input.uint());
  const joined = Buffer.from(encoded.buffer, encoded.byteOffset, encoded.length).toString();
  let cut = 0;
  const strings = lengths.map((length) => joined.slice(cut, (cut += length)));

  const facts = createFacts(interned(strings[input.uint()]));
  facts.namespace = strings[input.uint()];
  facts.problem = strings[input.uint()];
  const surface = input.raw(input.uint());
  const words = input.raw(input.uint());
  const shapes = new Map<Decl, number>();
  let start = 0;
  let startLine = 0;
  for (let index = 0, count = input.uint(); index < count; index++) {
    const decl = addDecl(
      facts,
      declKinds[input.uint()],
      strings[input.uint()],
      input.uint(),
      facts.decls.at(index - input.uint()),
    );
    decl.start = start += input.int();
    decl.startLine = startLine += input.int();
    decl.at = start + input.int();
    decl.docStart = start + input.int();
    decl.end = start + input.int();
    decl.bodyStart = decl.end - input.int();
    decl.line = startLine + input.int();
    decl.endLine = startLine + input.int();
    if (decl.kind === 'method') shapes.set(decl, input.uint());
  }
  return { facts, strings, surface, words, shapes };
}

function writeExprs(out: ByteWriter, exprs: Expr[], text: (value: string) => void): void {
  out.uint(exprs.length);
  let at = 0;
  let line = 0;
  let owner = 0;
  for (const expr of exprs) {
    out.uint(exprCodes.get(expr.kind) ?? 0);
    out.uint(
      (expr.name ? Has.Name : 0) |
        (expr.target ? Has.Target : 0) |
        (expr.args.length > 0 ? Has.Args : 0) |
        (expr.decl ? Has.Decl : 0) |
        (expr.flow ? Has.Flow : 0) |
        (expr.owner.index === owner ? 0 : Has.NewOwner) |
        (expr.line === line ? 0 : Has.NewLine),
    );
    if (expr.owner.index !== owner) out.uint((owner = expr.owner.index));
    if (expr.line !== line) out.int(expr.line - line);
    out.int(expr.at - at);
    ({ at, line } = expr);
    if (expr.name) {
      text(expr.name);
      out.uint(useCodes.get(expr.use) ?? 0);
    }
    if (expr.target) out.uint(expr.index - expr.target.index);
    if (expr.args.length > 0) out.uint(expr.args.length);
    for (let i = 0; i < expr.args.length; i++) out.uint(expr.index - expr.args[i].index);
    if (expr.decl) out.uint(expr.decl.index);
    if (expr.flow) out.uint(expr.index - expr.flow.index);
  }
}

function readExprs(input: ByteReader, { decls, exprs }: FileFacts, strings: string[]): void {
  let at = 0;
  let line = 0;
  let owner = decls[0];
  const part = (whole: Expr): Expr => {
    const found = exprs[whole.index - input.uint()];
    found.parent ??= whole;
    return found;
  };
  for (let left = input.uint(); left > 0; left--) {
    const kind = exprKinds[input.uint()];
    const fields = input.uint();
    if (fields & Has.NewOwner) owner = decls[input.uint()];
    if (fields & Has.NewLine) line += input.int();
    at += input.int();
    const expr = addExpr(owner, kind, fields & Has.Name ? strings[input.uint()] : '', line, at);
    if (fields & Has.Name) expr.use = uses[input.uint()];
    if (fields & Has.Target) expr.target = part(expr);
    if (fields & Has.Args) {
      const args = new Array<Expr>(input.uint());
      for (let i = 0; i < args.length; i++) args[i] = part(expr);
      expr.args = args;
    }
    if (fields & Has.Decl) expr.decl = decls[input.uint()];
    if (fields & Has.Flow) expr.flow = exprs[expr.index - input.uint()];
    if (kind === 'decl' && expr.decl) expr.decl.expr ??= expr;
  }
}

function writeLinks(out: ByteWriter, decl: Decl): void {
  out.uint(decl.type ? decl.type.index + 1 : 0);
  writeHeld(out, decl.values);
  writeHeld(out, decl.bases);
  writeHeld(out, decl.decorators);
}

function writeHeld(out: ByteWriter, held: readonly Expr[]): void {
  out.uint(held.length);
  for (let i = 0; i < held.length; i++) out.uint(held[i].index);
}

function readLinks(input: ByteReader, decl: Decl): void {
  const type = input.uint();
  if (type > 0) decl.type = decl.file.exprs[type - 1];
  decl.values = readHeld(input, decl);
  decl.bases = readHeld(input, decl);
  decl.decorators = readHeld(input, decl);
}

function readHeld(input: ByteReader, holder: Decl): readonly Expr[] {
  const count = input.uint();
  if (count === 0) return none;
  const held = new Array<Expr>(count);
  for (let i = 0; i < count; i++) {
    held[i] = holder.file.exprs[input.uint()];
    held[i].holder ??= holder;
  }
  return held;
}
