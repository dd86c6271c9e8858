import { enclosing, isClassLike } from '../../facts/facts';
import { definitionOf } from '../../languages/cpp/definitions';
import { instance } from '../../languages/kit/types';
import type { Provider } from './framework';
import { textSites, textSiteWriter } from './text-sites';

/**
 * A reflection macro in a C++ class names members of that class. `member` is a global pattern over the macro's
 * arguments that ends in its first group, the name.
 */
export function macroMembers(macro: string, member: RegExp): Provider {
  const uses = new RegExp(String.raw`^[ \t]*${macro} ?\((?:[^()]|\([^()]{0,200}\)){0,600}`, 'gm');
  return {
    declare(facts, text) {
      if (facts.dialect !== 'cpp' || !text.includes(macro)) return;
      const classes = facts.decls.filter(({ kind }) => isClassLike(kind));
      const add = textSiteWriter(facts, text);
      let last = -1;
      for (const { 0: written, index } of text.matchAll(uses)) {
        while (last + 1 < classes.length && classes[last + 1].start <= index) last++;
        const holder = enclosing(classes[last], ({ kind, end }) => isClassLike(kind) && index < end);
        for (const { 0: whole, 1: name, index: at } of holder ? written.matchAll(member) : [])
          add(macro, name, index + at + whole.length - name.length, [], holder);
      }
    },
    *edges(facts, ev) {
      for (const { site } of facts.dialect === 'cpp' ? textSites(facts, macro) : []) {
        const members = ev.memberOf(instance(site.owner), site.name)?.members ?? [];
        if (members.length === 1) yield { kind: 'references', site, to: definitionOf(members[0].decl, ev) };
      }
    },
  };
}
