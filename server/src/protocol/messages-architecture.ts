/** One level of the architecture: the parts of a scope, and what they use. */
import type { Spot } from './messages-explorer';

export interface ArchitectureQuery {
  /** The id of the part to look into. Empty for the workspace. */
  scope: string;
  /** Also tests, examples and generated code. */
  withTests: boolean;
}

export interface Part {
  /** A repository's name, a folder's or file's key, a symbol's id, or a table's or topic's id. */
  id: string;
  name: string;
  /** `repository`, `pack`, `service`, `package`, `folder`, `file`, `table`, `topic`, or a symbol's kind. */
  kind: string;
  /** The number of files in it; for a file or a symbol, of symbols. With none it cannot be zoomed into. */
  size: number;
  /** It is a pack, or lies in one. */
  remote?: boolean;
  /** It is not in the scope, and only uses or is used by something that is. */
  outside?: boolean;
  spot?: Spot;
}

/** A `catalogue` link is known from the modules that a pack names, and has no sites. */
export type PartLinkKind = 'code' | 'request' | 'message' | 'table' | 'catalogue';

export interface PartLink {
  from: string;
  to: string;
  kind: PartLinkKind;
  /** Its sites, or for a catalogue's link its modules. */
  count: number;
  /** How many of the sites are exact. */
  exact: number;
  /** If it closes a dependency cycle: the parts on the way back, from `to` to `from`. */
  cycle?: string[];
}

/** An import that a rule forbids. */
export interface BrokenRule {
  from: string;
  /** Missing if what is imported is in the same part, or in none. */
  to?: string;
  what: string;
  spot: Spot;
  rule: Spot & { text: string };
}

export interface ArchitectureLevel {
  /** From the top down to the scope, or to what is left of the way there. */
  trail: Part[];
  parts: Part[];
  links: PartLink[];
  broken: BrokenRule[];
  /** What the level leaves out. */
  notes: string[];
}

export interface SitesQuery extends ArchitectureQuery {
  from: string[];
  to: string[];
  kind: PartLinkKind;
}

export interface LinkSite {
  /** The symbol around the site, if there is one, and what it uses. */
  user: string;
  used: string;
  spot?: Spot;
  isInferred: boolean;
}

/** The first of `count` sites. */
export interface LinkSites {
  sites: LinkSite[];
  count: number;
}
