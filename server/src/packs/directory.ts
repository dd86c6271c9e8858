import path from 'node:path';
import compare from 'semver/functions/compare';
import coerce from 'semver/functions/coerce';
import { cached } from '../protocol/cached';
import { groupBy } from '../protocol/group-by';
import { shardOf, type Catalogue, type CatalogueEntry, type Shard } from './catalogue';
import { prefixesOf } from './modules';
import type { PackSource } from './source';

const maxKeptShards = 64;

export interface ListedPack extends CatalogueEntry {
  /** Its name in the workspace: `name` for the newest pack of that name, and `name@version` for the others. */
  repo: string;
  isNewest: boolean;
  source: PackSource;
}

const versionOf = ({ version }: CatalogueEntry) => coerce(version, { includePrerelease: true }) ?? '0.0.0';
const newestFirst = (a: CatalogueEntry, b: CatalogueEntry): number =>
  compare(versionOf(b), versionOf(a)) || b.committedAt - a.committedAt || (a.checksum < b.checksum ? -1 : 1);

/** A sentence for each pack that no question will see. Two repositories may have been packed under one name by mistake. */
export function hiddenAmong(packs: readonly CatalogueEntry[]): string[] {
  return [...groupBy(packs, ({ name, version }) => `${name}/${version}`).values()].flatMap((same) => {
    const [used, ...hidden] = same.sort(newestFirst);
    const fileOf = ({ file }: CatalogueEntry): string => path.basename(file);
    return hidden.map(
      (one) =>
        `${fileOf(one)} is not used, since ${fileOf(used)} has the same name and version. If they are different repositories, pack one with --name.`,
    );
  });
}

/** All the tracked catalogues as one, and who depends on whom among their packs. It never changes. */
export class Directory {
  /** By `repo`, without those that a checkout replaces. */
  readonly packs = new Map<string, ListedPack>();
  /** By the name of the checkout. */
  readonly replaced = new Map<string, ListedPack>();
  private readonly listed = new Map<CatalogueEntry, ListedPack>();
  private readonly providers = new Map<string, ListedPack[]>();
  private users: Map<string, ListedPack[]> | undefined;
  private requirers: Map<string, { pack: ListedPack }[]> | undefined;
  private readonly shards = new Map<string, Promise<Shard>>();

  /** `checkouts` leads from each name that a checkout goes by to its name in the workspace. */
  constructor(
    readonly catalogues: ReadonlyMap<PackSource, Catalogue>,
    checkouts: ReadonlyMap<string, string>,
  ) {
    const all = [...catalogues].flatMap(([source, { packs }]) => packs.map((entry) => ({ entry, source })));
    for (const [name, namesakes] of groupBy(all, ({ entry }) => entry.name)) {
      namesakes.sort((a, b) => newestFirst(a.entry, b.entry));
      // Of several commits of one version only the last counts.
      [...groupBy(namesakes, ({ entry }) => entry.version).values()].forEach(([{ entry, source }], i) => {
        const repo = i === 0 ? name : `${name}@${entry.version.replace(/[^\w.+-]/g, '_')}`;
        const pack = { ...entry, repo, isNewest: i === 0, source };
        const checkout = checkouts.get(repo);
        if (checkout !== undefined) return void this.replaced.set(checkout, pack);
        this.packs.set(repo, pack);
        this.listed.set(entry, pack);
        for (const module of entry.provides) cached(this.providers, module, () => []).push(pack);
      });
    }
  }

  /** The packs with the longest module that each of these starts with, in all their versions. */
  providersOf(modules: Iterable<string>): Set<ListedPack> {
    const found = new Set<ListedPack>();
    for (const module of modules) {
      const longest = prefixesOf(module).find((prefix) => this.providers.has(prefix));
      for (const pack of this.providers.get(longest ?? '') ?? []) found.add(pack);
    }
    return found;
  }

  /** The packs that use one of these modules or something below it. Those that a checkout replaces are among them. */
  usersOf(modules: Iterable<string>): Set<ListedPack> {
    if (!this.users) {
      this.users = new Map();
      for (const pack of [...this.packs.values(), ...this.replaced.values()])
        for (const prefix of new Set(pack.uses.flatMap(prefixesOf))) cached(this.users, prefix, () => []).push(pack);
    }
    return new Set([...modules].flatMap((module) => this.users?.get(module) ?? []));
  }

  /** Like `usersOf`, and the packs whose manifests require one of these modules. */
  buildersOf(modules: readonly string[]): Set<ListedPack> {
    this.requirers ??= groupBy(
      [...this.packs.values(), ...this.replaced.values()].flatMap((pack) =>
        (pack.requires ?? []).map((module) => ({ module, pack })),
      ),
      ({ module }) => module,
    );
    const requiring = modules.flatMap((module) => this.requirers?.get(module) ?? []);
    return new Set([...this.usersOf(modules), ...requiring.map(({ pack }) => pack)]);
  }

  /** Like `usersOf`, and their users in turn: a value can pass through one package to the next. */
  dependantsOf(modules: Iterable<string>): Set<ListedPack> {
    const found = this.usersOf(modules);
    for (const { provides } of found) for (const user of this.usersOf(provides)) found.add(user);
    return found;
  }

  /** The packs that have a key of `index-keys.ts`, with its marks. `onFailure` is told of a part that cannot be read. */
  async having(
    key: string,
    onFailure: (error: unknown) => void,
    signal?: AbortSignal,
  ): Promise<Map<ListedPack, number>> {
    const found = new Map<ListedPack, number>();
    for (const [source, catalogue] of this.catalogues) {
      const shard = await this.shard(source, shardOf(catalogue, key), signal).catch(onFailure);
      const postings = shard?.get(key) ?? [];
      for (let i = 0; i < postings.length; i += 2) {
        const pack = this.listed.get(catalogue.packs[postings[i]]);
        if (pack) found.set(pack, postings[i + 1]);
      }
    }
    return found;
  }

  private shard(source: PackSource, name: string, signal?: AbortSignal): Promise<Shard> {
    const { shards } = this;
    const shard = shards.get(name) ?? source.shard(name, signal);
    shard.catch(() => shards.delete(name));
    shards.delete(name);
    shards.set(name, shard);
    for (const oldest of shards.keys()) if (shards.size > maxKeptShards) shards.delete(oldest);
    return shard;
  }
}
