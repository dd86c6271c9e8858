import { Flag, type Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import { scanMarkup, type Attribute, type Span } from './markup';
import { pascalCase, TemplateCode } from './template-code';

/** HTML's and SVG's elements and Vue's own. A component cannot take these names. */
const builtIn = new Set(
  `a abbr address animate area article aside audio b base bdi bdo blockquote body br button canvas caption circle cite
  clipPath code col colgroup component data datalist dd defs del desc details dfn dialog div dl dt ellipse em embed fieldset
  figcaption figure filter footer foreignObject form g h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe image img input
  ins kbd label legend li line linearGradient link main map mark marker mask menu meta meter nav noscript object ol optgroup
  option output p path pattern picture polygon polyline pre progress q radialGradient rect rp rt ruby s samp search section
  select slot small source span stop strong sub summary sup svg switch symbol table tbody td template text textarea tfoot th
  thead time title tr track tspan u ul use var video view wbr`.split(/\s+/),
);
const isSlot = /^(#|v-slot\b|slot-scope$)/;
const isListener = /^(@|v-on:)/;
const ownDirective = /^(if|else|else-if|for|show|on|bind|model|slot|text|html|pre|once|memo|cloak)$/;
const loop = /^\s*\(?(?<items>[^]*?)\)?\s(?:in|of)\s(?<list>[^]*)$/d;

export function readVueTemplate(reader: Reader): void {
  const code = new TemplateCode(reader);
  for (const item of scanMarkup(reader.original, '{{')) {
    if (item.is === 'code') code.expression(item);
    else if (item.is === 'close') code.close(item.name);
    else {
      const { name, at, attributes } = item;
      const tag = builtIn.has(name) ? undefined : code.tag(at, name);
      if (tag) declareRef(reader, code, tag, attributes);
      const props = code.props(at, name, tag);
      const { items, list } = splitLoop(code, attributes);
      const element = code.contentOf('element', code.expression(list));
      code.open(name);
      code.bind(items, element);
      for (const attribute of attributes) {
        const value = readAttribute(reader, code, attribute);
        if (props) code.give(props, attribute, value);
      }
      for (const slot of attributes) if (isSlot.test(slot.name)) code.bind(slot.value);
      if (item.isEmpty) code.close(name);
    }
  }
}

/** The name of the template's hidden field that holds the tag with `ref="name"`. */
export const refField = (name: string): string => `ref ${name}`;

function declareRef(reader: Reader, code: TemplateCode, tag: Expr, attributes: Attribute[]): void {
  const value = attributes.find(({ name }) => name === 'ref')?.value;
  if (!value) return;
  const options = { memberOf: reader.owner, flags: Flag.Hidden };
  reader.declare('field', refField(code.textOf(value)), code.node(value.start, 0), options).values = [tag];
}

function splitLoop(code: TemplateCode, attributes: Attribute[]): Partial<Record<string, Span>> {
  const value = attributes.find(({ name }) => name === 'v-for')?.value;
  return value ? code.split(value, loop) : {};
}

/** The variable that `v-click-outside` means is `vClickOutside`. */
export const directiveName = (name: string): string => `v${pascalCase(name)}`;

function readAttribute(reader: Reader, code: TemplateCode, { name, at, value }: Attribute): Expr | undefined {
  const directive = /^v-([\w-]+)/.exec(name)?.[1];
  if (directive && !ownDirective.test(directive)) code.name(at, directiveName(directive));
  // `:total` is short for `:total="total"`.
  if (!value && /^:\w+$/.test(name)) code.name(at + 1, name.slice(1));
  if (!value || !/^([:@.]|v-)/.test(name) || name === 'v-for' || isSlot.test(name)) return undefined;
  const isHandler = isListener.test(name) && /^\s*[\w$.]+\s*$/.test(code.textOf(value));
  if (isListener.test(name) && !isHandler) return void code.statements(value);
  const expr = code.expression(value);
  if (expr?.kind !== 'name' && expr?.kind !== 'member') return expr;
  if (isHandler) reader.mark(expr, 'call');
  else if (name.startsWith('v-model')) reader.mark(expr, 'write');
  else if (name === ':is') reader.mark(expr, 'render');
  return expr;
}
