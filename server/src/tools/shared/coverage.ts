import type { SourceFile } from '../../graph/model';
import { gapsOf } from '../../lookup/gaps';
import type { Codebase } from '../../resolve/codebase';
import { plural } from './answer-writer';

const maxNamedKinds = 3;

function describeOthers(others: Map<string, number>): string {
  const endings = [...others].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  const count = endings.reduce((sum, [, files]) => sum + files, 0);
  const named = endings.slice(0, maxNamedKinds).map(([ending]) => ending);
  return `${plural(count, 'template or other file', 'templates and other files')} not read as code (${named.join(', ')}${endings.length > named.length ? ', …' : ''})`;
}

function describeSearched({ repositories, trackedPacks = 0 }: Codebase): string {
  const packs = repositories.flatMap(({ pack }) => pack ?? []);
  const checkouts = plural(repositories.length - packs.length, 'repository', 'repositories');
  if (trackedPacks + packs.length === 0) return checkouts;
  const bare = packs.filter(({ hasSource }) => !hasSource).length;
  const some =
    packs.length < trackedPacks ? `${packs.length} of ${plural(trackedPacks, 'pack')}` : plural(packs.length, 'pack');
  return `${checkouts} and ${some}${bare > 0 ? ` (${bare} without source)` : ''}`;
}

/** One line on what an empty or short answer may have missed. */
export function coverageNote(codebase: Codebase): string {
  const { skipped, partial, unread, others } = gapsOf(codebase);
  const languages = [...unread].sort((a, b) => b[1].length - a[1].length);
  const rarer = languages.slice(maxNamedKinds).flatMap(([, keys]) => keys);
  const example = ([first, ...others]: SourceFile[]): string => `(${first.key}${others.length > 0 ? ', …' : ''})`;
  const gaps = [
    ...(skipped.length > 0 ? [`${plural(skipped.length, 'file')} skipped ${example(skipped)}`] : []),
    ...(partial.length > 0 ? [`${plural(partial.length, 'file')} read in part ${example(partial)}`] : []),
    ...languages.slice(0, maxNamedKinds).map(([language, keys]) => `${plural(keys.length, `${language} file`)} unread`),
    ...(rarer.length > 0 ? [`${plural(rarer.length, 'file')} in other languages unread`] : []),
  ];
  const repositories = describeSearched(codebase);
  const searched = `Searched ${plural(codebase.graph.files().length - skipped.length, 'file')} in ${repositories}`;
  const parts = [
    ...(gaps.length > 0 ? [`${gaps.join(', ')}: see index_status`] : []),
    ...(others.size > 0 ? [describeOthers(others)] : []),
  ];
  return `${searched}; ${parts.join('; ') || 'none was skipped'}.`;
}
