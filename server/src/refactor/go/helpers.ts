import type { Draft } from '../drafts';
import { helpersOf } from '../helpers';
import { withComments } from '../layout';
import { wordPattern } from '../syntax';
import { receiverOf } from './members';
import { isExportedName } from './names';
import type { GoPackages } from './packages';

/** The names of the unexported functions in the same file that only `name` uses. */
export function goHelpers(packages: GoPackages, origin: Draft, name: string, destination: Draft): string[] {
  const home = packages.packageOf(origin);
  const away =
    destination.text.trim() === ''
      ? packages.packageIn(destination.key.replace(/\/[^/]*$/, ''))
      : packages.packageOf(destination);
  const isLeaving = away?.folder !== home.folder;
  const methods = isLeaving
    ? origin.root.allOfType('method_declaration').filter((node) => receiverOf(node) === name)
    : [];
  const moved = [
    ...packages.declared(home, name).flatMap(({ draft, node }) => (draft === origin ? node : [])),
    ...methods,
  ];
  const candidates = origin.root
    .allOfType('function_declaration')
    .filter((node) => node.child('body'))
    .map((node) => ({ name: node.child('name')?.text ?? '_', spans: [withComments(origin, node)] }))
    .filter((one) => one.name !== name && !isExportedName(one.name) && !/^(?:_|init|main)$/.test(one.name))
    .filter(({ spans: [{ start, end }] }) => !/\/\/(?:go:|export )/.test(origin.text.slice(start, end)));
  const others = [...packages.filesOf(home), ...(away ? packages.filesOf(away) : [])].filter(
    (draft) => draft !== origin,
  );
  const isPrivate = (helper: { name: string }): boolean =>
    !others.some(({ text }) => wordPattern(helper.name).test(text));
  return helpersOf(origin, moved, candidates, isPrivate).map((helper) => helper.name);
}
