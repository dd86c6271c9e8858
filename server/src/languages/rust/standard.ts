import { childrenNamed, none, type Decl } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';

// How the standard library's paths, and the crates that imitate its types, lead into the prelude.

const inEveryModule = new Set(
  `Option Result Vec String Box Default Clone From Into TryFrom AsRef AsMut Iterator IntoIterator DoubleEndedIterator
   ExactSizeIterator bool char str f32 f64 u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize`.split(/\s+/),
);
/** Also in every module, but not in the prelude, since they pass nothing along. */
export const isOtherStandardName = (name: string): boolean =>
  /^(drop|size_of|align_of|Send|Sync|Sized|Copy|Unpin|Drop|(Partial)?(Eq|Ord)|Extend|FromIterator|ToString|ToOwned|TryInto|_)$/.test(
    name,
  );
const variants = new Map([
  ['Some', 'Option'],
  ['None', 'Option'],
  ['Ok', 'Result'],
  ['Err', 'Result'],
]);
const renamed = new Map([
  ['DerefMut', 'Deref'],
  ['IndexMut', 'Index'],
  ['Ref', 'MutexGuard'],
  ['RefMut', 'MutexGuard'],
  ['RwLockReadGuard', 'MutexGuard'],
  ['RwLockWriteGuard', 'MutexGuard'],
  ['OnceCell', 'OnceLock'],
  ['LazyCell', 'LazyLock'],
]);
const imitations: [RegExp, string][] = [
  [/^Result$/, 'Result'],
  [/^(Index|Dash|\w*Hash)Map$/, 'HashMap'],
  [/^(Index|\w*Hash)Set$/, 'HashSet'],
  [/^(Small|Array|Thin)Vec$/, 'Vec'],
  [/^(Mutex|RwLock)$/, 'Lock'],
  [/^(Mutex|RwLockRead|RwLockWrite)Guard$/, 'MutexGuard'],
  [/^OnceCell$/, 'OnceLock'],
  [/^Lazy$/, 'LazyLock'],
];

/** The prelude's declarations of a name, its impls included. */
export function preludeNamed(name: string, evaluation: Evaluation): readonly Decl[] {
  const module = evaluation.project.prelude('rust', 'global')?.decls[0];
  return module ? childrenNamed(module, name) : none;
}

export const preludeItem = (name: string, evaluation: Evaluation): Decl | undefined =>
  preludeNamed(name, evaluation).find(({ kind }) => kind !== 'extension');

/** What a name stands for: anywhere, or as a member of the external module at `path`. */
export function standardItem(name: string, evaluation: Evaluation, path?: string): Decl | undefined {
  const memberOf = (holder: string): Decl | undefined => {
    const decl = preludeItem(holder, evaluation);
    return decl?.kind === 'namespace' || decl?.kind === 'enum' ? childrenNamed(decl, name).at(0) : undefined;
  };
  if (path === undefined)
    return inEveryModule.has(name) ? preludeItem(name, evaluation) : memberOf(variants.get(name) ?? '');
  if (path !== 'std' && !path.startsWith('std#')) {
    return preludeItem(imitations.find(([pattern]) => pattern.test(name))?.[1] ?? '', evaluation);
  }
  if (/^[a-z]/.test(name)) return memberOf(path.slice(path.indexOf('#') + 1));
  // The iterators of maps and strings have other items than those of lists.
  const isOtherIterator = /^(Into)?Iter(Mut)?$/.test(name) && /map$|str$/.test(path);
  return isOtherIterator ? undefined : preludeItem(renamed.get(name) ?? name, evaluation);
}
