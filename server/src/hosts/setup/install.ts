import fs from 'node:fs';
import path from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { AgentId } from '../../protocol/agent-setup';
import { groupBy } from '../../protocol/group-by';
import { InputError } from '../../protocol/input-error';
import { writeAtomically } from '../../workspace/atomic-write';
import { decode, encode, type Decoded } from '../../workspace/decode';
import { attempt, messageOf } from '../../workspace/errors';
import { homesOf } from '../../workspace/homes';
import { realPath } from '../../workspace/repositories';
import { partsFor } from './agent-files';
import type { Empties, Part } from './parts';

/** What cannot be seen in a file once Clew has added to it, and is needed to give back its very bytes. */
interface FileRecord {
  /** Its text, if it was there with nothing in it. */
  blank?: string;
  empties: Empties;
}

interface SetupRecord {
  version: 1;
  files: Partial<Record<string, FileRecord>>;
}

export interface Change {
  file: string;
  action: 'create' | 'edit' | 'delete';
  diff: string;
}

interface Planned extends Change {
  before: Buffer | undefined;
  after: Buffer | undefined;
  mode: number | undefined;
}

const newFile: Decoded = { text: '', encoding: 'UTF-8', bom: false, lossy: false };

/** Adds Clew to an agent's files, or takes it out. If one of them is refused, none is written. */
export function install(agent: AgentId, roots: string[], { removes = false, isDryRun = false } = {}): Change[] {
  const recordFile = path.join(homesOf().data, 'agents', agent, 'setup.json');
  const saved = attempt(() => JSON.parse(fs.readFileSync(recordFile, 'utf8')) as SetupRecord);
  const record: SetupRecord = saved?.version === 1 ? saved : { version: 1, files: {} };
  // A file may be a link into the user's dotfiles, and stays one.
  const planned = [...groupBy(partsFor(agent, roots), ({ file }) => realPath(file))].flatMap(([file, parts]) => {
    try {
      return plan(file, parts, (record.files[file] ??= { empties: {} }), removes) ?? [];
    } catch (error) {
      throw new InputError(`Nothing was changed. ${file} cannot be edited: ${messageOf(error).split('\n')[0]}.`);
    }
  });
  if (!isDryRun) {
    if (!removes) writeAtomically(recordFile, `${JSON.stringify(record, undefined, 2)}\n`);
    // The launcher is the first to come and the last to go, since the others name it.
    for (const change of removes ? planned.toReversed() : planned) apply(change);
    if (removes) fs.rmSync(recordFile, { force: true });
  }
  return planned.map(({ file, action, diff }) => ({ file, action, diff }));
}

function plan(file: string, parts: Part[], record: FileRecord, removes: boolean): Planned | undefined {
  const before = fs.lstatSync(file, { throwIfNoEntry: false }) && fs.readFileSync(file);
  const decoded = before ? decode(before) : newFile;
  if (!decoded || decoded.lossy) throw new Error('its text is not in one encoding');
  const [{ blank, mode }] = parts;
  const isBlank = decoded.text.trim() === '' || (blank !== '' && /^\s*\{\s*\}\s*$/.test(decoded.text));
  const start = isBlank ? blank : decoded.text;
  const edited = parts.reduce((text, part) => part[removes ? 'remove' : 'add'](text, record.empties), start);
  if (edited === start) return undefined;
  if (!removes && start === blank) record.blank = before && decoded.text;
  const text = edited === blank ? record.blank : edited;
  if (before) fs.accessSync(file, fs.constants.W_OK);

  const names = [before ? file : '/dev/null', text === undefined ? '/dev/null' : file] as const;
  // The lines around a change may hold other servers' keys, so they are not shown.
  const options = { context: 0, headerOptions: FILE_HEADERS_ONLY };
  const diff = createTwoFilesPatch(...names, decoded.text, text ?? '', undefined, undefined, options);
  const after = text === undefined ? undefined : encode({ ...decoded, text });
  return { file, action: !before ? 'create' : after ? 'edit' : 'delete', diff, before, after, mode };
}

function apply({ file, before, after, mode }: Planned): void {
  if (!after) {
    fs.rmSync(file);
    // An empty folder of a skill would still be listed as one.
    if (path.basename(path.dirname(file)) === 'clew') attempt(() => fs.rmdirSync(path.dirname(file)));
  } else if (!writeAtomically(file, after, { replaces: before })) {
    throw new InputError(`Another program has just written ${file}. Run the command again.`);
  } else if (mode !== undefined) fs.chmodSync(file, mode);
}
