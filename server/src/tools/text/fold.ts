import { groupBy } from '../../protocol/group-by';
import { largestPassing, plural } from '../shared/answer-writer';

export interface Counted {
  path: string;
  /** Matching lines. Undefined in a list of files. */
  count?: number;
}

export type Fits = (rows: string[]) => boolean;

/** No budget shows more folders than this, and trying them all would be slow. */
const maxOpenedFolders = 400;

const weightOf = (files: Counted[]): number => files.reduce((sum, { count = 1 }) => sum + count, 0);

const fileEntry = ({ path, count }: Counted, from = 0): string => {
  const name = path.slice(from);
  return `${/\s/.test(name) ? JSON.stringify(name) : name}${count === undefined || count === 1 ? '' : ` ×${count}`}`;
};

/** Every file, with the files of one folder on one row. */
export function fileRows(files: Counted[]): string[] {
  return [...groupBy(files, ({ path }) => path.slice(0, path.lastIndexOf('/') + 1))].map(([folder, held]) =>
    held.length === 1
      ? fileEntry(held[0])
      : `${folder || './'}: ${held.map((file) => fileEntry(file, folder.length)).join(' ')}`,
  );
}

interface Folder {
  /** Ends in a slash, or is empty for the top. */
  path: string;
  files: Counted[];
  weight: number;
  /** It stands only for the files that lie directly in it. */
  isLeaf: boolean;
}

function subfoldersOf({ path: parent, files }: Folder): Folder[] {
  const groups = groupBy(files, ({ path }) => path.slice(0, path.indexOf('/', parent.length) + 1) || parent);
  const folders = [...groups].map(([path, held]) => ({
    path,
    files: held,
    weight: weightOf(held),
    isLeaf: path === parent || held.length === 1,
  }));
  return folders.length === 1 && !folders[0].isLeaf ? subfoldersOf(folders[0]) : folders;
}

function folderRow({ path, files, weight, isLeaf }: Folder): string {
  if (files.length === 1) return fileEntry(files[0]);
  const lines = files[0].count === undefined ? '' : `×${weight} in `;
  return `${path}${isLeaf ? '*' : ''} ${lines}${plural(files.length, 'file')}`;
}

/** Accounts for all the files in the most detail that fits: one by one, or by folder with the fullest ones split up. */
export function foldedRows(files: Counted[], fits: Fits): string[] {
  const whole = fileRows(files);
  if (fits(whole)) return whole;
  const byWeight = (folders: Folder[]): Folder[] => folders.sort((a, b) => b.weight - a.weight);
  const stages = [byWeight(subfoldersOf({ path: '', files, weight: 0, isLeaf: false }))];
  const rowsOf = (folders: Folder[], most = folders.length): string[] => {
    const rest = folders.slice(most).flatMap((folder) => folder.files);
    const shown = folders.slice(0, most).map(folderRow);
    return rest.length > 0 ? [...shown, `… and ${plural(rest.length, 'file')} elsewhere`] : shown;
  };
  for (let folders = stages[0]; folders.length < maxOpenedFolders; stages.push(folders)) {
    const fullest = folders.find(({ isLeaf }) => !isLeaf);
    if (!fullest) break;
    folders = byWeight([...folders.filter((folder) => folder !== fullest), ...subfoldersOf(fullest)]);
  }
  const fitting = largestPassing(stages.length, (count) => fits(rowsOf(stages[count - 1])));
  // A few rows say little, so the fullest folders of the next stage are better.
  if (fitting === stages.length || stages[fitting - 1]?.length > 8) return rowsOf(stages[fitting - 1]);
  const folders = stages[fitting];
  return rowsOf(
    folders,
    largestPassing(folders.length, (most) => fits(rowsOf(folders, most))),
  );
}
