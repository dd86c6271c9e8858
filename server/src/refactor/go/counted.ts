import type { Draft } from '../drafts';
import { addingLines, lineStart, replacing, withComments } from '../layout';
import { applyEdits } from '../plan';
import { descendants } from '../syntax';
import { namesOf, specsOf } from './names';

/** Gives a constant of a group that counts with `iota` a declaration of its own. A blank name keeps its place. */
export function spellOutConstant(draft: Draft, name: string): void {
  for (const group of draft.root.allOfType('const_declaration')) {
    const specs = specsOf(group);
    const position = specs.findIndex((spec) => namesOf(spec).length === 1 && namesOf(spec)[0].text === name);
    const pattern = specs.slice(0, position + 1).findLast((spec) => spec.child('value'));
    const isCounted = specs.slice(position).some((spec) => !spec.child('value') || /\biota\b/.test(spec.text));
    const value = pattern?.child('value');
    if (!pattern || !value || !isCounted || specs.length === 1) continue;

    const spec = specs[position];
    const counters = descendants(value).filter(({ text, children }) => text === 'iota' && children.length === 0);
    const spelled = applyEdits(
      value.text,
      counters.map((counter) => replacing(counter, String(position))),
      value.start,
    );
    const { start, end } = withComments(draft, spec);
    const above = draft.text.slice(start, spec.start).replace(/\n[ \t]+/g, '\n');
    const head = [name, pattern.child('type')?.text].filter(Boolean).join(' ');
    const declaration = `\n${above}const ${head} = ${spelled}${draft.text.slice(spec.end, end).replace(/^\s+/, ' ')}`;
    const indent = draft.text.slice(lineStart(draft.text, start), start);
    const blank = `${indent}_${spec.text.slice(name.length)}`;
    return draft.edit([
      { start: start - indent.length, end, text: blank },
      addingLines(draft.text, group.end, declaration),
    ]);
  }
}
