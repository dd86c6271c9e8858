/** Replaces each use of a constant or a one-expression function with that expression. */
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import type { Draft, Drafts } from '../drafts';
import { removing, replacing, withComments } from '../layout';
import type { Edit } from '../plan';
import { contains, type Span } from '../syntax';
import { Site } from './site';
import type { Expressions, Links } from './template';

/** Rounds needed for calls nested in each other's arguments, or on one line. */
const maxRounds = 50;
const maxPlacesNamed = 3;

/** `model` is the declaring file as it was, which no edit touches. */
export function inline(
  expressions: Expressions,
  links: Links,
  drafts: Drafts,
  model: Draft,
  name: string,
  allowsLiteral: boolean,
): void {
  const template = expressions.template(model, name);
  const recursion = links
    .references(model)
    .find((one) => one.name === name && !one.scope && contains(template.statement, one));
  if (recursion) model.refuse(recursion, `${name} is recursive`);
  const audience = links.audience();
  const left: { draft: Draft; at: Span }[] = [];
  let inlined = 0;
  for (const draft of audience) {
    expressions.enter?.(draft);
    for (let round = 0; ; round++) {
      const uses = links.usesIn(draft).map((use) => {
        const isPlain = !use.isType && use.node.start === use.start && expressions.takesExpression(use.node);
        const call = isPlain && template.parameters ? expressions.callOf(use.node) : undefined;
        return { use, call, slot: call?.node ?? (isPlain && !template.parameters ? use.node : undefined) };
      });
      const slots = uses.flatMap(({ slot }) => slot ?? []);
      if (slots.length === 0) {
        left.push(...uses.map(({ use }) => ({ draft, at: use })));
        break;
      }
      if (round === maxRounds) draft.refuse(slots[0], `calls of ${name} are nested too deeply`);
      const isInnermost = (slot: SyntaxNode): boolean =>
        !slots.some((other) => other !== slot && contains(slot, other));
      const taken = new Set<string>();
      const edits = uses.flatMap(({ call, slot }): Edit[] => {
        if (!slot || !isInnermost(slot)) return [];
        inlined++;
        const { text, before } = new Site(
          expressions,
          links,
          model,
          template,
          draft,
          slot,
          taken,
          allowsLiteral,
        ).replacement(call);
        return [...before, replacing(slot, text)];
      });
      draft.edit(edits);
      links.settle();
    }
  }
  if (inlined === 0) {
    if (left.length > 0)
      left[0].draft.refuse(left[0].at, `${name} is used here in a way that an expression cannot replace`);
    const hidden = links.hiddenUse(audience);
    model.refuse(
      template.statement,
      `no use of ${name} was found${hidden ? ` that could be replaced, though ${hidden}` : ''}`,
    );
  }
  const places = left.slice(0, maxPlacesNamed).map(({ draft, at }) => `${draft.key}:${draft.lineAt(at.start)}`);
  const staysFor =
    left.length > 0
      ? `an expression cannot replace it at ${places.join(', ')}${left.length > places.length ? ', …' : ''}`
      : links.hiddenUse(audience);
  if (staysFor) drafts.notes.add(`${name} stays, since ${staysFor}.`);
  else {
    links.forget(audience);
    const origin = drafts.get(model.key);
    origin.edit([removing(origin.text, withComments(origin, expressions.template(origin, name).statement))]);
  }
  links.finish();
}
