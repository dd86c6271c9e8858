/** Follows anchors step by step, from where their code was last seen. */
import type { Codebase } from '../resolve/codebase';
import { checkoutsOf, packOf } from '../workspace/repositories';
import { anchorTo, locate, type Followed, type Surroundings, type Target } from './anchors';
import { filePrint, symbolPrint } from './look-alikes';
import type { Anchor } from './memory-file';
import { Sightings } from './sightings';

/** An anchor with the repository of its memory. */
type Owned = { anchor: Anchor; home: string };

export class Tracker {
  /** By the repository's root. */
  private readonly sightings = new Map<string, Sightings>();
  /** For one version of the code. Many memories may share an anchor. */
  private known = { version: -1, byValue: new Map<string, Followed>(), byAnchor: new WeakMap<Anchor, Followed>() };

  constructor(private readonly codebase: Codebase) {}

  /** Takes up what other processes have seen. */
  refresh(): void {
    for (const { name } of checkoutsOf(this.codebase.repositories)) this.sightingsIn(name).refresh();
  }

  /** Follows all these anchors and records what it sees, so that the next step starts from there. */
  update(around: Surroundings, anchors: Owned[]): void {
    const { graph, repositories } = this.codebase;
    const files = new Map(checkoutsOf(repositories).map(({ name }) => [name, new Set<string>()]));
    for (const { anchor, home } of anchors) {
      // Without a fingerprint, code cannot be recognised anywhere else.
      if (anchor.hash === undefined || anchor.contract !== undefined) continue;
      const { keys } = this.follow(around, anchor, home);
      if (anchor.symbol !== undefined) for (const key of keys) files.get(home)?.add(key);
    }
    for (const [home, keys] of files) {
      for (const key of keys) {
        const symbols = graph.file(key)?.symbols ?? [];
        const names = Array.from(symbols, (symbol) => graph.qualifiedName(symbol));
        if (names.length > 0) this.sightingsIn(home).setOutline(key, names);
      }
    }
    for (const sightings of this.sightings.values()) sightings.save();
  }

  follow(around: Surroundings, anchor: Anchor, home: string): Followed {
    const { version } = this.codebase;
    if (this.known.version !== version) this.known = { version, byValue: new Map(), byAnchor: new WeakMap() };
    const { byValue, byAnchor } = this.known;
    let followed = byAnchor.get(anchor);
    if (followed) return followed;
    const value = JSON.stringify([home, anchor]);
    followed = byValue.get(value) ?? this.search(around, anchor, home);
    byValue.set(value, followed);
    byAnchor.set(anchor, followed);
    return followed;
  }

  /** The ids and keys that the anchor's code has had, the latest first. */
  placesOf(around: Surroundings, anchor: Anchor, home: string): string[] {
    return [...this.sightingsIn(home).of(anchor), anchor].map((one) => {
      const { target, was = target } = locate(around, one, home);
      return was;
    });
  }

  private search(around: Surroundings, anchor: Anchor, home: string): Followed {
    const asStored = locate(around, anchor, home);
    const pack = packOf(this.codebase.repositories, asStored.repo ?? home);
    // Without its text, or before its contracts are searched for, a pack cannot tell whether the code has changed.
    if (pack && asStored.state !== 'fresh' && (!pack.hasSource || anchor.contract !== undefined))
      return { ...asStored, state: 'unknown' };
    if (asStored.state === 'fresh' || anchor.hash === undefined || anchor.contract !== undefined) {
      return asStored;
    }
    const sightings = this.sightingsIn(home);
    const seen = sightings.of(anchor);
    const latest = seen.at(0);
    const inPlace = [...seen.map((one) => locate(around, one, home)), asStored];
    const byLooks = (one: Anchor): Followed | undefined => {
      const twins = [...(one.twins ?? []), ...(latest?.twins ?? [])];
      const found = locate(around, { ...one, twins }, home, (key) => sightings.outlineOf(key));
      return found.state === 'gone' ? undefined : found;
    };
    const found =
      inPlace.find(({ state }) => state === 'fresh') ??
      inPlace.find(({ state }) => state === 'changed') ??
      (latest && byLooks(latest)) ??
      byLooks(anchor) ??
      inPlace[0];

    const stored = asStored.was ?? asStored.target;
    const was = found.target === stored ? undefined : stored;
    if (!found.now) return { ...found, was };
    if (found !== inPlace[0] || found.state !== 'fresh') sightings.add(anchor, anchorTo(around, found.now, home));
    return { ...found, was, state: this.hashOf(found.now) === anchor.hash ? 'fresh' : 'changed' };
  }

  private hashOf(target: Target): string | undefined {
    if ('symbol' in target) return symbolPrint(this.codebase, target.symbol).hash;
    return 'key' in target ? filePrint(this.codebase, target.key)?.hash : undefined;
  }

  private sightingsIn(repo: string): Sightings {
    const { repositories, dataFolder } = this.codebase;
    const root = repositories.find(({ name }) => name === repo)?.root ?? repo;
    const sightings = this.sightings.get(root) ?? new Sightings(dataFolder, root);
    this.sightings.set(root, sightings);
    return sightings;
  }
}
