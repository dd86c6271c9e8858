import type { Decl, FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { unknown, type Member, type Type } from '../../languages/kit/types';
import type { ProvidedEdge, Provider } from './framework';
import { textSites, textSiteWriter } from './text-sites';

/** A class's name as it is written, and then the properties that lead from there to a value. */
export type Route = readonly string[];

/** In a route, an item of the collection so far. */
export const itemStep = '[]';

/** How the classes of a language are found from outside it. */
export interface ClassModel {
  /** External if the workspace has no such class. The members of an unknown type are left unproved. */
  typeNamed(name: string, from: FileFacts, ev: Evaluation): Type;
  property(type: Type, name: string, writes: boolean, ev: Evaluation): { decl: Decl; type: Type } | undefined;
  methods(type: Type, name: string, ev: Evaluation): readonly Member[];
}

interface Written {
  text: string;
  at: number;
}

export interface ClassSites {
  /** The symbol that the sites from here on belong to. */
  owner: Decl;
  /** `qualified` is the whole name, if less than that is written. */
  class(name: Written | undefined, qualified?: string): void;
  method(route: Route, name: Written | undefined, kind?: ProvidedEdge['kind']): void;
  /** A property, or several with dots between them. */
  property(route: Route, path: Written | undefined, use?: 'read' | 'write'): void;
}

const identifier = /^[\p{L}_$][\p{L}\d_$]*$/u;
const maxSteps = 12;

function writerOf(tag: string, facts: FileFacts, text: string): ClassSites {
  let write: ReturnType<typeof textSiteWriter> | undefined;
  const add = (role: string, name: string, at: number, route: Route): void => {
    if (identifier.test(name) && route.length <= maxSteps)
      (write ??= textSiteWriter(facts, text))(tag, name, at, [role, ...route], sites.owner);
  };
  const sites: ClassSites = {
    owner: facts.decls[0],
    class(name, qualified = name?.text ?? '') {
      const start = name ? Math.max(...['.', '$', ':', '+'].map((mark) => name.text.lastIndexOf(mark))) + 1 : 0;
      if (name) add('class', name.text.slice(start), name.at + start, [qualified]);
    },
    method: (route, name, kind = 'calls') => name && add(kind, name.text, name.at, route),
    property(route, path, use = 'read') {
      let at = path?.at ?? 0;
      const steps = path?.text.split('.', maxSteps) ?? [];
      steps.forEach((step, i) => {
        add(i === steps.length - 1 ? use : 'read', step, at, [...route, ...steps.slice(0, i)]);
        at += step.length + 1;
      });
    },
  };
  return sites;
}

function typeAt([start, ...steps]: Route, model: ClassModel, from: FileFacts, ev: Evaluation): Type {
  let type = start ? model.typeNamed(start, from, ev) : unknown;
  for (const step of steps) {
    if (type.is !== 'instance') return type;
    type = ev.bound(
      step === itemStep
        ? ev.elementOf(type, ev.languageOf(type.decl.file))
        : (model.property(type, step, false, ev)?.type ?? unknown),
    );
  }
  return type;
}

export interface ClassSiteTable {
  /** Keeps these sites apart from those of other tables. */
  tag: string;
  model: ClassModel;
  /** Whether a file is of this kind. */
  reads(facts: FileFacts, text: string): boolean;
  read(text: string, sites: ClassSites, facts: FileFacts): void;
}

/** A file that is no program names classes and their members. */
export const classSites = ({ tag, model, reads, read }: ClassSiteTable): Provider => ({
  declare(facts, text) {
    if (reads(facts, text)) read(text, writerOf(tag, facts, text), facts);
  },
  *edges(facts, ev) {
    if (ev.languageOf(facts).name !== 'markup') return;
    for (const { site, context } of textSites(facts, tag)) {
      const [role, ...route] = context;
      const type = typeAt(route, model, facts, ev);
      if (type.is === 'unknown' && role !== 'class')
        yield { kind: role === 'calls' ? role : 'references', site, to: undefined, writes: role === 'write' };
      if (type.is !== 'instance') continue;
      if (role === 'class') yield { kind: 'references', site, to: type.decl };
      else if (role === 'read' || role === 'write') {
        const to = model.property(type, site.name, role === 'write', ev)?.decl;
        if (to) yield { kind: 'references', site, to, writes: role === 'write' };
      } else {
        // What a base declares under the name is overridden.
        const methods = model.methods(type, site.name, ev).map(({ decl }) => decl);
        for (const to of methods.filter(({ parent }) => parent === methods[0].parent))
          yield { kind: role === 'calls' ? role : 'references', site, to };
      }
    }
  },
});
