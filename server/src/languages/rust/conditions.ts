import { dottedName, type Decl } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { packageAround } from './cargo';

// Clew reads all code whatever its `cfg`. Of alternatives, an edge ends at the one that `cargo build` makes on Linux.

const usualWords =
  /^(unix|debug_assertions|target_(os="linux"|arch="x86_64"|family="unix"|env="gnu"|pointer_width="64"|endian="little"|has_atomic.*))$/;
const maxWords = 200;

function holds(condition: string, features: ReadonlySet<string>): boolean {
  const words = condition.match(/\w+(="[^"]*")?\(?|\)/g)?.slice(0, maxWords) ?? [];
  let at = 0;
  const next = (): boolean => {
    const word = words[at++];
    if (word.startsWith('feature=')) return features.has(word.slice('feature="'.length, -1));
    if (!word.endsWith('(')) return usualWords.test(word);
    const parts: boolean[] = [];
    while (at < words.length && words[at] !== ')') parts.push(next());
    at++;
    return word === 'not(' ? !parts[0] : word === 'any(' ? parts.includes(true) : !parts.includes(false);
  };
  return words.length === 0 || next();
}

const conditionsOf = ({ decorators }: Decl): string[] =>
  decorators.flatMap(({ kind, name, target }) => (kind === 'special' && name === 'cfg' ? (target?.name ?? []) : []));

export const isConditional = (decl: Decl): boolean => conditionsOf(decl).length > 0;

export function isUsual(decl: Decl, { project }: Evaluation): boolean {
  const conditions = conditionsOf(decl);
  if (conditions.length === 0) return true;
  const features = packageAround(decl.file.path, project)?.defaultFeatures ?? new Set();
  return conditions.every((condition) => holds(condition, features));
}

export function usualFirst(decls: readonly Decl[], evaluation: Evaluation): readonly Decl[] {
  if (decls.length < 2 || !decls.some(isConditional)) return decls;
  const usual = decls.filter((decl) => isUsual(decl, evaluation));
  return [...usual, ...decls.filter((decl) => !usual.includes(decl))];
}

/** The declarations of one name, the usual first. That another build would choose differently makes an edge `inferred`. */
export function alternatives(decls: readonly Decl[], evaluation: Evaluation): readonly Decl[] {
  const conditional = decls.length > 1 ? decls.filter(isConditional) : [];
  const identityOf = (decl: Decl): unknown =>
    decl.kind === 'import' ? dottedName(decl.values[0]) || decl.values[0].name : decl;
  if (new Set(conditional.map(identityOf)).size > 1) evaluation.markInferred();
  return usualFirst(decls, evaluation);
}
