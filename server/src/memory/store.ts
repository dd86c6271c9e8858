import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../protocol/input-error';
import type { MemoryProblem, MemoryScope } from '../protocol/tools/memory';
import type { Codebase, Repository } from '../resolve/codebase';
import { contentWords } from '../search/words';
import { writeAtomically } from '../workspace/atomic-write';
import { packOf } from '../workspace/repositories';
import { credentialIn } from './credentials';
import { hasConflictMarkers, writeMemory, type MemoryContent } from './memory-file';
import {
  changeMemory,
  linkOnWayToTeamFolder,
  MemoryReader,
  teamFolder,
  type MemoryOnDisk,
  type Rewrite,
} from './memory-folder';
import { foldersOf, hasPersonalFolders, writableFolder } from './personal-folders';
import { identifyProject, projectLabels, type Project } from './project';

export const maxTextLength = 4000;
/** How long a checkout's remote and first commit are taken on trust before git is asked again. */
const projectLifetimeMs = 60_000;

export interface Memory extends MemoryOnDisk {
  /** The file's name, with `repo/scope/` before it only where two memories share a name. */
  id: string;
  scope: MemoryScope;
  repo: string;
  retired: boolean;
}

/** The memories of the open repositories. The files are the only state: every call reads the folders again. */
export class MemoryStore {
  private readonly reader = new MemoryReader();
  private readonly projects = new Map<string, { askedAt: number; project: Promise<Project> }>();

  constructor(private readonly codebase: Pick<Codebase, 'repositories' | 'dataFolder'>) {}

  async load(): Promise<{ memories: Memory[]; problems: MemoryProblem[] }> {
    const { repositories, dataFolder } = this.codebase;
    const problems: MemoryProblem[] = [];
    const memories: Memory[] = [];
    const seen = new Set<string>();
    const read = (folder: string, scope: MemoryScope, repo: string): void => {
      for (const found of this.reader.read(folder, problems)) {
        // Two checkouts of one project may be open at once.
        const identity = `${scope}/${found.name}/${found.content.text}`;
        if (!seen.has(identity)) memories.push({ ...found, id: found.name, scope, repo, retired: false });
        seen.add(identity);
      }
    };
    for (const { name, root, pack } of repositories) {
      if (pack && !pack.isNewest) continue;
      const link = linkOnWayToTeamFolder(root);
      if (link) problems.push({ file: link, message: 'it is a symbolic link, which is not followed' });
      else read(teamFolder(root), 'team', name);
      if (pack || !hasPersonalFolders(dataFolder)) continue;
      for (const folder of await foldersOf(dataFolder, await this.projectAt(root), root, problems)) {
        read(folder, 'personal', name);
      }
    }
    const superseded = new Set(
      memories.flatMap(({ name, repo, content }) =>
        content.supersedes.filter((old) => old !== name).map((old) => `${repo}/${old}`),
      ),
    );
    const counts = new Map<string, number>();
    for (const { name } of memories) counts.set(name, (counts.get(name) ?? 0) + 1);
    for (const memory of memories) {
      memory.retired = memory.content.retired || superseded.has(`${memory.repo}/${memory.name}`);
      if (counts.get(memory.name) !== 1) memory.id = `${memory.repo}/${memory.scope}/${memory.name}`;
    }
    return { memories, problems: [...new Map(problems.map((problem) => [problem.file, problem])).values()] };
  }

  /** A memory that may be changed, by its id or by the random end of its id alone. */
  async find(id: string): Promise<Memory> {
    const { memories, problems } = await this.load();
    const exact = memories.filter((memory) => memory.id === id || memory.name === id);
    const found = exact.length > 0 ? exact : memories.filter(({ name }) => name.endsWith(`-${id}`));
    if (found.length === 1 && packOf(this.codebase.repositories, found[0].repo))
      throw new InputError(`${found[0].id} is in the read-only pack ${found[0].repo}. Change it in that repository.`);
    if (found.length === 1) return found[0];
    if (found.length > 1) throw new InputError(`"${id}" may be any of ${found.map((one) => one.id).join(', ')}.`);
    const problem = problems.find(({ file }) => path.basename(file) === `${id}.md`);
    if (problem) throw new InputError(`${problem.file} is left alone: ${problem.message}.`);
    throw new InputError(`No memory has the id "${id}". query_memories lists them.`);
  }

  async labels(): Promise<Map<string, string[]>> {
    const labels = new Map<string, string[]>();
    for (const { name, root, pack } of this.codebase.repositories) {
      labels.set(name, pack ? [name] : projectLabels(await this.projectAt(root), name));
    }
    return labels;
  }

  /** Returns the new memory's file, which is on the disk by then. */
  async add(
    { root }: Repository,
    scope: MemoryScope,
    content: Pick<MemoryContent, 'text' | 'kind' | 'anchors' | 'supersedes'>,
  ): Promise<string> {
    const link = scope === 'team' && linkOnWayToTeamFolder(root);
    if (link) throw new InputError(`${link} is a symbolic link. Clew writes team memories only into a real folder.`);
    this.projects.delete(root);
    const folder =
      scope === 'team'
        ? teamFolder(root)
        : await writableFolder(this.codebase.dataFolder, await this.projectAt(root), root);
    const words = contentWords(content.text).filter((word) => /^[a-z]{2,12}$/.test(word));
    const slug = words.slice(0, 3).join('-') || 'note';
    const file = path.join(folder, `${slug}-${randomBytes(4).toString('hex')}.md`);
    const { kind, ...rest } = content;
    writeAtomically(file, writeMemory('', { kind, created: now(), ...rest }));
    return file;
  }

  change({ file }: Memory, change: (content: MemoryContent) => Partial<MemoryContent>): Rewrite {
    return changeMemory(file, (content) => ({ updated: now(), ...change(content) }));
  }

  async forget(memory: Memory): Promise<void> {
    // What it replaced must not come back, except for the team's memory that one person had replaced.
    for (const old of (await this.load()).memories) {
      const replaced = old.repo === memory.repo && memory.content.supersedes.includes(old.name);
      const staysRetired = old.scope === 'personal' || memory.scope === 'team';
      if (replaced && staysRetired) changeMemory(old.file, () => ({ retired: true }));
    }
    fs.rmSync(memory.file, { force: true });
  }

  private projectAt(root: string): Promise<Project> {
    let known = this.projects.get(root);
    if (!known || Date.now() - known.askedAt > projectLifetimeMs) {
      known = { askedAt: Date.now(), project: identifyProject(root) };
      this.projects.set(root, known);
    }
    return known.project;
  }
}

const now = (): string => new Date().toISOString();

/** The text as it will be stored. */
export function checkedText(given: string | undefined): string {
  const text = given?.replace(/\r\n?/g, '\n').trim();
  if (!text) throw new InputError('A memory needs a text.');
  if (text.length > maxTextLength) {
    throw new InputError(
      `The text has ${text.length} characters and the limit is ${maxTextLength}. Store one fact at a time.`,
    );
  }
  if (text.includes('\0')) throw new InputError('The text holds a NUL character.');
  if (hasConflictMarkers(text))
    throw new InputError('The text holds merge conflict markers. Indent them to keep them.');
  const credential = credentialIn(text);
  if (credential) {
    throw new InputError(
      `Not stored: the text seems to hold a credential (${credential}). Memories are plain files that reach agents. Say where the secret is kept instead.`,
    );
  }
  return text;
}
