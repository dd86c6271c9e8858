import { repoOf } from '../languages/kit/paths';
import { InputError } from '../protocol/input-error';
import type { MemoryProblem, MemoryScope, Note } from '../protocol/tools/memory';
import type { Codebase } from '../resolve/codebase';
import { checkoutsOf, packOf } from '../workspace/repositories';
import { anchorNamed, looksLikeContract } from './anchor-names';
import { anchorTo, repositoryOf, staleReason, type ContractSite, type Surroundings, type Target } from './anchors';
import { isNearDuplicate } from './meaning';
import type { Anchor } from './memory-file';
import { moveUndo } from './move-undo';
import { newestFirst, search, surface, type Focus, type Recollection } from './recall';
import { checkedText, MemoryStore, type Memory } from './store';
import { Tracker } from './tracker';

const maxAnchors = 20;
const tooManyAnchors = (): InputError => new InputError(`A memory takes at most ${maxAnchors} anchors.`);

interface Content {
  text?: string;
  kind?: string;
  anchors?: string[];
}

export interface Changes extends Content {
  /** Anchors to add and to drop, where `anchors` replaces all. */
  attach?: string[];
  detach?: string[];
}

export interface NewMemory extends Content {
  scope?: MemoryScope;
  supersedes?: string;
  repo?: string;
}

export interface Stored {
  memory: Note;
  /** False if the very same memory was there already. */
  created: boolean;
  similar: Note[];
}

export interface Move {
  from: string;
  to: string;
  /** The fingerprints of the code just before it moved. */
  prints?: string[];
}

interface Query {
  query?: string;
  kind?: string;
  state?: 'stale' | 'retired';
  withPacks?: boolean;
}

export interface Found {
  memories: Note[];
  /** How many there are in all, retired ones apart. */
  total: number;
  problems: MemoryProblem[];
}

/** What a notebook needs from outside this capability. */
export interface NotebookHost {
  /** The code that an anchor, as it was written, stands for. Throws `InputError` if that is unclear. */
  targetOf(around: Surroundings, written: string): Target;
  contractSites(): Promise<Map<string, ContractSite[]>>;
  onChange(listener: () => void): void;
}

/** Joins the stored memories to the code of one workspace. */
export class Notebook {
  private readonly store: MemoryStore;
  private readonly tracker: Tracker;
  private registerMove: ReturnType<typeof moveUndo> | undefined;

  constructor(
    private readonly codebase: Codebase,
    private readonly host: NotebookHost,
  ) {
    this.store = new MemoryStore(codebase);
    this.tracker = new Tracker(codebase);
  }

  /** A pack's memories are another team's, so they are listed only when the query is its name, or `withPacks`. */
  async query({ query, kind, state, withPacks }: Query): Promise<Found> {
    const named = query?.trim();
    const isPack = (repo: string): boolean => packOf(this.codebase.repositories, repo) !== undefined;
    const pack = named && isPack(named) ? named : undefined;
    const { all, ...rest } = await this.read(
      ({ retired, content }) => retired === (state === 'retired') && (!kind || content.kind === kind),
      (repo) => withPacks === true || repo === pack,
    );
    const wanted = all.filter(({ note }) => state !== 'stale' || note.stale);
    const notesOf = (some: Recollection[]): Note[] => some.map(({ note }) => note).sort(newestFirst);
    const [packed, others] = [true, false].map((is) => wanted.filter(({ note }) => (note.repo === pack) === is));
    const memories = [...notesOf(packed), ...(named ? search(this.codebase, others, named) : notesOf(others))];
    return { memories, ...rest };
  }

  async surface(focus: Focus): Promise<Found> {
    const keys = [...(focus.paths ?? []), ...(focus.symbols ?? []).map((one) => this.codebase.graph.fileOf(one).key)];
    const repos = new Set(keys.map(repoOf));
    const { all, ...rest } = await this.read(
      ({ retired }) => !retired,
      (pack) => repos.has(pack),
    );
    return { memories: all.length > 0 ? surface(this.codebase, all, focus) : [], ...rest };
  }

  async add(input: NewMemory): Promise<Stored> {
    const text = checkedText(input.text);
    const old = input.supersedes === undefined ? undefined : await this.store.find(input.supersedes);
    const around = await this.surroundings(old ? [old] : [], input.anchors ?? []);
    const targets = this.targetsOf(around, input.anchors ?? []);
    if (input.repo !== undefined && packOf(this.codebase.repositories, input.repo))
      throw new InputError(`Not stored: ${input.repo} is a read-only pack. Leave out repo to keep the memory here.`);
    const repositories = checkoutsOf(this.codebase.repositories);
    const anchored = targets.map((target) => repositoryOf(around, target));
    const name = old?.repo ?? input.repo ?? anchored.find((one) => !one || !packOf(this.codebase.repositories, one));
    const home = name === undefined ? repositories.at(0) : repositories.find((one) => one.name === name);
    if (!home) {
      const open = repositories.map((one) => one.name).join(', ') || 'none';
      throw new InputError(
        `Not stored: ${name ? `no repository is named "${name}"` : 'it needs a repository'}. Open: ${open}.`,
      );
    }
    const scope = input.scope ?? old?.scope ?? 'personal';
    const kind = input.kind ?? old?.content.kind ?? 'note';
    const anchors =
      old && !input.anchors
        ? this.renewed(around, old.content.anchors, old.repo)
        : distinct(targets.map((target) => anchorTo(around, target, home.name)));

    const others = (await this.store.load()).memories.filter((one) => !one.retired && one.file !== old?.file);
    const same = others.find(
      (one) =>
        one.repo === home.name &&
        one.scope === scope &&
        one.content.text === text &&
        one.content.kind === kind &&
        JSON.stringify(one.content.anchors.map(identityOf)) === JSON.stringify(anchors.map(identityOf)),
    );
    const supersedes = old ? [old.name] : [];
    const file = same && !old ? same.file : await this.store.add(home, scope, { text, kind, anchors, supersedes });
    const { all } = await this.read(
      (one) => one.file === file || (!one.retired && isNearDuplicate(text, one.content.text)),
    );
    const notes = all.map(({ note }) => note);
    const memory = notes.find((note) => note.file === file);
    if (!memory) throw new Error(`${file} was written but cannot be read back.`);
    const similar = notes.filter((note) => note !== memory);
    return { memory, created: file !== same?.file, similar };
  }

  /** A new text is taken to describe today's code, so it confirms the memory too. */
  async edit(id: string, changes: Changes): Promise<Note> {
    const { kind, anchors: replacing, attach = [], detach = [] } = changes;
    if (changes.text === undefined && !kind && !replacing && attach.length + detach.length === 0) {
      throw new InputError('Nothing to edit: give a text, a kind, anchors, attach or detach.');
    }
    if (replacing && detach.length > 0) throw new InputError('anchors replaces all anchors, so leave out detach.');
    const text = changes.text === undefined ? undefined : checkedText(changes.text);
    const memory = await this.store.find(id);
    const given = [...(replacing ?? []), ...attach];
    const around = await this.surroundings([memory], given);
    const added = distinct(this.targetsOf(around, given).map((target) => anchorTo(around, target, memory.repo)));
    const follow = (anchor: Anchor) => this.tracker.follow(around, anchor, memory.repo);
    this.store.change(memory, (content) => {
      if (replacing) return { text, kind, anchors: added };
      const followed = content.anchors.map(follow);
      const dropped = new Set(detach.map((name) => anchorNamed(this.codebase, followed, name)));
      // Attaching code that is anchored already renews that anchor.
      for (const anchor of added) dropped.add(follow(anchor).target);
      const kept = content.anchors.filter((_, i) => !dropped.has(followed[i].target));
      if (text === undefined && dropped.size === 0) return { kind };
      if (added.length > 0 && kept.length + added.length > maxAnchors) throw tooManyAnchors();
      return {
        text,
        kind,
        anchors: [...(text === undefined ? kept : this.renewed(around, kept, memory.repo)), ...added],
      };
    });
    return this.noteOf(id);
  }

  /** Declares a memory true of today's code. Anchors whose code is gone are kept. */
  async confirm(id: string): Promise<Note> {
    const memory = await this.store.find(id);
    const around = await this.surroundings([memory], []);
    this.store.change(memory, ({ anchors }) => ({ anchors: this.renewed(around, anchors, memory.repo) }));
    return this.noteOf(id);
  }

  async forget(id: string): Promise<Note> {
    const note = await this.noteOf(id);
    await this.store.forget(await this.store.find(id));
    return note;
  }

  async reanchor(moves: Move[]): Promise<number> {
    const { memories } = await this.store.load();
    if (memories.length === 0 || moves.length === 0) return 0;
    const around = await this.surroundings(memories, [], { contracts: false });
    const moved = (anchor: Anchor, home: string): Anchor => {
      if (anchor.symbol === undefined) return anchor;
      const moveOf = (id: string) => moves.find(({ from }) => `${id}.`.startsWith(`${from}.`));
      const was = this.tracker.placesOf(around, anchor, home).find(moveOf) ?? '';
      const move = moveOf(was);
      const symbol = move && this.codebase.graph.byId(move.to + was.slice(move.from.length));
      if (symbol === undefined) return anchor;
      const now = { ...anchor, twins: undefined, ...anchorTo(around, { symbol }, home) };
      // Moving may respell names. A memory that was fresh stays so, and one that was stale keeps its old hash.
      return move?.prints?.includes(anchor.hash ?? '') ? now : { ...now, hash: anchor.hash };
    };
    const affected = memories.filter(
      ({ content, repo, retired }) =>
        !retired &&
        !packOf(this.codebase.repositories, repo) &&
        content.anchors.some((anchor) => moved(anchor, repo) !== anchor),
    );
    const rewrites = affected.map((memory) =>
      this.store.change(memory, ({ anchors }) => ({
        anchors: anchors.map((anchor) => moved(anchor, memory.repo)),
        updated: undefined,
      })),
    );
    if (rewrites.length > 0) (this.registerMove ??= moveUndo(this.codebase, this.host.onChange))(moves, rewrites);
    return affected.length;
  }

  private targetsOf(around: Surroundings, anchors: string[]) {
    if (anchors.length > maxAnchors) throw tooManyAnchors();
    return anchors.map((anchor) => this.host.targetOf(around, anchor));
  }

  /** Ties each anchor to today's code. One whose code cannot be found stays as it is, since the code may come back. */
  private renewed(around: Surroundings, anchors: Anchor[], home: string): Anchor[] {
    return anchors.map((anchor) => {
      const { now } = this.tracker.follow(around, anchor, home);
      return now ? { ...anchor, sketch: undefined, twins: undefined, ...anchorTo(around, now, home) } : anchor;
    });
  }

  private async noteOf(id: string): Promise<Note> {
    const { file } = await this.store.find(id);
    const [found] = (await this.read((memory) => memory.file === file)).all;
    if (!found) throw new InputError(`${file} has been deleted.`);
    return found.note;
  }

  /** The wanted memories with their anchors followed. The code of the others is kept in sight too. */
  private async read(
    isWanted: (memory: Memory) => boolean,
    isPackWanted: (repo: string) => boolean = () => false,
  ): Promise<{ all: Recollection[]; total: number; problems: MemoryProblem[] }> {
    const { memories: stored, problems } = await this.store.load();
    const memories = stored.filter(({ repo }) => !packOf(this.codebase.repositories, repo) || isPackWanted(repo));
    const live = memories.filter(({ retired }) => !retired);
    const wanted = memories.filter(isWanted);
    const around = await this.surroundings([...live, ...wanted], [], { contracts: wanted.some(hasContractAnchor) });
    this.tracker.update(
      around,
      live.flatMap(({ content, repo }) => content.anchors.map((anchor) => ({ anchor, home: repo }))),
    );
    return { all: wanted.map((memory) => this.recollect(around, memory)), total: live.length, problems };
  }

  /** Contracts and other repositories' identities cost time, so they are found only if an anchor needs them. */
  private async surroundings(
    memories: Memory[],
    given: string[],
    { contracts = given.some(looksLikeContract) || memories.some(hasContractAnchor) } = {},
  ): Promise<Surroundings> {
    const anchors = memories.flatMap(({ content }) => content.anchors);
    const needsLabels = given.length > 0 || anchors.some(({ project }) => project !== undefined);
    const labels = needsLabels || this.codebase.repositories.length > 1 ? await this.store.labels() : new Map();
    const sites = contracts ? await this.host.contractSites() : undefined;
    this.tracker.refresh();
    return { codebase: this.codebase, labels, sitesOf: (contract) => sites?.get(contract) ?? [] };
  }

  private recollect(around: Surroundings, { id, scope, repo, file, retired, content }: Memory): Recollection {
    const anchors = content.anchors.map((anchor) => this.tracker.follow(around, anchor, repo));
    const staleReasons = anchors.flatMap((anchor) => staleReason(anchor) ?? []);
    const { text, kind, updated } = content;
    const shown = anchors.map(({ target, state, was, repo, path, line }) => ({ target, state, was, repo, path, line }));
    const stale = staleReasons.length > 0;
    return {
      note: { id, text, kind, scope, repo, stale, staleReasons, retired, anchors: shown, file, updated },
      anchors,
    };
  }
}

const identityOf = ({ symbol, path, contract, project, hash }: Anchor): string =>
  JSON.stringify([symbol, path, contract, project, hash]);
const distinct = (anchors: Anchor[]): Anchor[] => [...new Map(anchors.map((one) => [identityOf(one), one])).values()];
const hasContractAnchor = ({ content }: Memory): boolean =>
  content.anchors.some(({ contract }) => contract !== undefined);
