import { Tokenizer } from 'htmlparser2';
import { addDecl } from '../../facts/create';
import type { Decl, DeclKind, FileFacts } from '../../facts/facts';

/** A piece of a file as it is written, with no entity decoded. */
export interface Span {
  text: string;
  at: number;
  line: number;
}

export interface XmlElement {
  name: string;
  /** The offset of its name, just after the `<`. */
  at: number;
  line: number;
  end: number;
  endLine: number;
  parent: XmlElement | undefined;
  children: XmlElement[];
  attributes: Map<string, Span & { nameAt: number }>;
  /** The text directly inside it, without the white space around each piece. */
  texts: Span[];
}

/** Deeper elements are taken for siblings, so that a search among an element's ancestors is short. */
const maxDepth = 100;

const ignore = (): void => undefined;

/** A file's elements in source order. */
export function xmlElements(text: string): XmlElement[] {
  const elements: XmlElement[] = [];
  const open: XmlElement[] = [];
  let [counted, line] = [0, 1];
  const lineAt = (at: number): number => {
    for (; counted < at; counted++) if (text.charCodeAt(counted) === 10) line++;
    return line;
  };
  const span = (start: number, end: number): Span => {
    const written = text.slice(start, end).trimStart();
    return { text: written.trimEnd(), at: end - written.length, line: lineAt(end - written.length) };
  };
  const close = (end: number): void => void Object.assign(open.pop() ?? {}, { end, endLine: lineAt(end - 1) });
  const addText = (start: number, end: number): void => {
    const piece = span(start, end);
    if (piece.text !== '') open.at(-1)?.texts.push(piece);
  };
  let attribute: Span | undefined;
  const tokenizer = new Tokenizer(
    { xmlMode: true, decodeEntities: false },
    {
      onopentagname(at, end) {
        const parent = open.at(Math.min(open.length, maxDepth) - 1);
        const place = { at, line: lineAt(at), end, endLine: line };
        const element = { name: text.slice(at, end), ...place, parent, children: [], attributes: new Map(), texts: [] };
        for (const list of [elements, open, parent?.children]) list?.push(element);
      },
      onattribname: (start, end) => void (attribute = span(start, end)),
      onattribdata(start, end) {
        if (attribute) open.at(-1)?.attributes.set(attribute.text, { ...span(start, end), nameAt: attribute.at });
      },
      onselfclosingtag: (end) => close(end + 1),
      onclosetag: (_, end) => close(end + 1),
      ontext: addText,
      oncdata: (start, end, offset) => addText(start, end - offset),
      onattribend: ignore,
      onattribentity: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
      ontextentity: ignore,
    },
  );
  tokenizer.write(text);
  tokenizer.end();
  return elements;
}

/** The element itself or the nearest one around it that passes the test. */
export function closest(
  element: XmlElement | undefined,
  test: (element: XmlElement) => boolean,
): XmlElement | undefined {
  while (element && !test(element)) element = element.parent;
  return element;
}

/** Makes an element a symbol of its file. */
export function declareElement(facts: FileFacts, kind: DeclKind, name: Span, element: XmlElement): Decl {
  const { end, endLine, line: startLine } = element;
  const start = element.at - 1;
  const bodyStart = Math.min(end, (element.children.at(0)?.at ?? Infinity) - 1, element.texts.at(0)?.at ?? Infinity);
  const place = { at: name.at, line: name.line, docStart: start, start, bodyStart, end, startLine, endLine };
  return Object.assign(addDecl(facts, kind, name.text, 0, facts.decls[0]), place);
}
