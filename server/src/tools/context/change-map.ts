import { likelyFilesOf, type LikelyFile } from '../../context/change-map';
import { outermost } from '../../context/dependants';
import type { TaskRanking } from '../../context/rank-task';
import { baseNameOf } from '../../languages/kit/paths';
import { shorten, sourceOf } from '../../lookup/source';
import type { Codebase } from '../../resolve/codebase';
import { shownPath } from '../shared/describe';
const maxLineLength = 120;

export interface MappedFile extends LikelyFile {
  /** Its heading, then the lines that matter. */
  rows: string[];
}

export function changeMapOf(codebase: Codebase, ranking: TaskRanking): MappedFile[] {
  const { graph } = codebase;
  const firstWith = new Map<string, string>();
  return likelyFilesOf(codebase, ranking).map((likely) => {
    const { ranked, why, lines } = likely;
    const { key } = ranked.file;
    const [source, file] = [sourceOf(codebase, key), graph.file(key)];
    const codes = lines.map(({ line }) => shorten(source.line(line).trim(), maxLineLength));
    const path = shownPath(codebase, ranked.file);
    const heading = why ? `${path} (${why})` : path;
    const twin = codes.length > 0 ? firstWith.get(codes.join('\n')) : undefined;
    if (twin === undefined) firstWith.set(codes.join('\n'), path);
    else {
      const original = baseNameOf(twin) === baseNameOf(key) ? twin : baseNameOf(twin);
      return { ...likely, rows: [heading, `  ${lines.map(({ line }) => line).join(', ')}: as in ${original}`] };
    }
    let named = '';
    const rows = lines.map(({ line }, i) => {
      const symbol = file && graph.symbolAt(file, line);
      const holder = symbol === undefined ? undefined : graph.info(outermost(graph, symbol));
      const name = holder && holder.kind !== 'module' && holder.name !== named ? holder.name : '';
      named = holder?.name ?? '';
      return `  ${line}${name && holder?.line !== line ? ` ${name}` : ''}: ${codes[i]}`;
    });
    return { ...likely, rows: [heading, ...rows] };
  });
}
