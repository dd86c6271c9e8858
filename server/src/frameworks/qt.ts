import { enclosing, lastName, type Decl, type Expr, type FileFacts } from '../facts/facts';
import { definitionOf } from '../languages/cpp/definitions';
import type { Evaluation } from '../languages/kit/evaluation';
import { inOneRepo, nearest } from '../languages/kit/paths';
import { instance } from '../languages/kit/types';
import { callsNamed } from './kit/calls';
import type { Framework, Provider } from './kit/framework';
import { handlers } from './kit/handlers';
import { lookups } from './kit/lookups';
import { macroMembers } from './kit/macro-members';
import { mark, markedCallee } from './kit/marks';
import { messages } from './kit/messages';
import { register, registered } from './kit/registrations';
import { textSites, textSiteWriter } from './kit/text-sites';
import { xmlElements, type XmlElement } from './kit/xml';

const accessLabel = /^[ \t]*(signals|Q_SIGNALS|public|protected|private)(?:[ \t]+\w+)?[ \t]*:/gm;

const signalSections: Provider = {
  declare({ decls, dialect }, text) {
    if (dialect !== 'cpp' || !/\b(signals|Q_SIGNALS) ?:/.test(text)) return;
    const labels = [...text.matchAll(accessLabel)];
    let next = 0;
    for (const method of decls.filter(({ kind }) => kind === 'method')) {
      while (next < labels.length && labels[next].index < method.at) next++;
      const label = next > 0 ? labels[next - 1] : undefined;
      if (label && label.index > (method.parent?.start ?? 0) && /signals/i.test(label[1])) mark(method, 'signal');
    }
  },
};

/** The name in `&Bell::rung`, `SIGNAL(rung())` or `qOverload<int>(&Bell::rung)`. */
function methodIn(argument: Expr | undefined): Expr | undefined {
  if (argument?.kind === 'special') return argument.target?.kind === 'member' ? argument.target : undefined;
  if (argument?.kind !== 'call') return undefined;
  if (/^(SIGNAL|SLOT)$/.test(lastName(argument))) return argument.args.at(0)?.target;
  return /^(q\w*Overload|of)$/.test(lastName(argument)) ? methodIn(argument.args.at(0)) : undefined;
}

const inlineSlots = handlers([
  { callee: /^connect$/, name: ({ args }) => methodIn(args.at(1)) && `on ${methodIn(args[1])?.name}` },
]);

const connections = messages({
  registry: 'qt signal',
  selectedBy: 'object',
  *handlers({ exprs }) {
    for (const { kind, target, args } of exprs) {
      if (kind !== 'call' || target?.name !== 'connect') continue;
      const signal = methodIn(args.at(1));
      const slot = args.find(({ kind }) => kind === 'decl') ?? methodIn(args.at(3)) ?? methodIn(args.at(2));
      if (signal && slot) yield [signal, slot];
    }
  },
  sent: (call, ev) => (markedCallee(call, 'signal', ev) ? call.target : undefined),
});

const casts = lookups([{ callee: /^(qobject_cast|qgraphicsitem_cast|findChild)$/, from: 'typeArgument' }]);

const properties = macroMembers('Q_PROPERTY', /\b(?:READ|WRITE|MEMBER|RESET|NOTIFY|BINDABLE)\s+(\w+)/g);

/** `QMetaObject::invokeMethod(bell, "ring")` */
const invocations: Provider = {
  *edges(facts, ev) {
    for (const { target, args } of callsNamed(facts, /^invokeMethod$/)) {
      const site = args.at(1);
      if (site?.kind !== 'string' || target?.target?.name !== 'QMetaObject') continue;
      const members = ev.memberOf(ev.typeOf(args[0]), site.name, 'call')?.members ?? [];
      if (members.length === 1) yield { kind: 'calls', site, to: definitionOf(members[0].decl, ev) };
    }
  },
};

const textIn = (element: XmlElement | undefined, name: string) =>
  element?.children.find((child) => child.name === name)?.texts.at(0);

/** The classes that hold a form's `Ui::Name`, as a field or as a base. */
function usersOf(form: string, from: FileFacts, ev: Evaluation): Decl[] {
  const users = registered('form', form, ev).flatMap(({ value }) => value.decl ?? []);
  return nearest(
    users.filter(({ file }) => inOneRepo(file.path, from.path)),
    from.path,
    ({ file }) => file.path,
  );
}

/** A form connects its widget `ok` to the slots `on_ok_SIGNAL`, and lists further connections. */
const forms: Provider = {
  declare(facts, text) {
    if (facts.dialect === 'cpp' && text.includes('Ui::')) {
      for (const decl of facts.decls.filter(({ kind }) => kind === 'field' || kind === 'class')) {
        const holder = enclosing(decl, ({ kind }) => kind === 'class');
        for (const type of [decl.type, ...(decl.type?.args ?? []), ...decl.bases])
          if (holder && type?.kind === 'member' && type.target?.name === 'Ui') register('form', type.name, holder);
      }
    }
    const elements = facts.dialect === 'qt-form' ? xmlElements(text) : [];
    const form = textIn(elements.at(0), 'class')?.text.split('::').at(-1);
    if (!form) return;
    const add = textSiteWriter(facts, text);
    const root = elements.find(({ name }) => name === 'widget')?.attributes.get('name')?.text;
    for (const element of elements) {
      const id = /^(widget|action|buttongroup)$/.test(element.name) ? element.attributes.get('name') : undefined;
      if (id) add('form', id.text, id.at, [form, 'widget']);
      const slot = element.name === 'connection' ? textIn(element, 'slot') : undefined;
      if (slot && textIn(element, 'receiver')?.text === root)
        add('form', slot.text.split('(', 1)[0], slot.at, [form, 'slot']);
    }
  },
  *edges(facts, ev) {
    if (facts.dialect !== 'qt-form') return;
    for (const { site, context } of textSites(facts, 'form')) {
      const [form, role] = context;
      for (const user of usersOf(form, facts, ev)) {
        // The signals of Qt's own widgets have no underscore.
        const isConnected = ({ name }: Decl): boolean => name.replace(/_[^_]+$/, '') === `on_${site.name}`;
        const slots =
          role === 'widget'
            ? ev.allMembers(user).filter(isConnected)
            : (ev.memberOf(instance(user), site.name, 'call')?.members.map(({ decl }) => decl) ?? []);
        for (const slot of slots)
          yield { kind: 'calls', site: { ...site, name: slot.name }, to: definitionOf(slot, ev) };
      }
    }
  },
};

export const qt: Framework = {
  name: 'qt',
  languages: ['cpp', 'markup'],
  providers: [signalSections, inlineSlots, connections, casts, properties, invocations, forms],
};
