import type { Draft } from '../drafts';
import { hasPlainValue, helpersOf } from '../helpers';
import { withComments } from '../layout';
import { descendants, wordPattern } from '../syntax';
import { stemOf, type ModuleSyntax } from './modules';

/** The names of the private declarations that only `name` uses, and that the destination leaves free. */
export function moduleHelpers(syntax: ModuleSyntax, origin: Draft, name: string, destination: Draft): string[] {
  const { drafts } = syntax;
  const isPython = drafts.language.name === 'python';
  const exported = new Set(syntax.exports(origin).values());
  const declarations = syntax.declarations(origin);
  const spansOf = (one: string) => declarations.get(one)?.statements.map((node) => withComments(origin, node)) ?? [];
  const candidates = [...declarations]
    .filter(([one]) => one !== name && (isPython ? /^_(?!_\w+__$)/.test(one) : !exported.has(one)))
    .filter(([, { isValue, isMutable, statements }]) => !isMutable && (!isValue || statements.every(hasPlainValue)))
    .filter(
      ([, { statements }]) => !statements.some((node) => descendants(node).some(({ type }) => type === 'decorator')),
    )
    .map(([one]) => ({ name: one, spans: spansOf(one) }));
  const isPrivate = (helper: { name: string }): boolean => {
    const hasIt = ({ text }: { text: string }): boolean => wordPattern(helper.name).test(text);
    // Python hides nothing, and the names of a script are global.
    const isOpen = isPython || exported.size === 0;
    const others = isOpen ? [...drafts.mentioning([helper.name]), ...drafts.otherFilesWith(helper.name)] : [];
    const mayUse = (other: { key: string; text: string }): boolean =>
      other.key !== origin.key && hasIt(other) && (!isPython || other.text.includes(stemOf(origin.key)));
    return !hasIt(destination) && !others.some(mayUse);
  };
  return helpersOf(origin, spansOf(name), candidates, isPrivate).map((helper) => helper.name);
}
