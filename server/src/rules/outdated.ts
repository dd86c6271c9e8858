/** Finds rules that name code which is not there. A false alarm costs trust, so only what is surely ours counts. */
import fs from 'node:fs';
import path from 'node:path';
import { isClassLike } from '../facts/facts';
import type { SourceFile } from '../graph/model';
import { languageOfPath } from '../languages';
import type { RuleProblem } from '../protocol/tools/rules';
import type { Codebase } from '../resolve/codebase';
import { attempt } from '../workspace/errors';
import { checkoutsOf } from '../workspace/repositories';
import { mayHoldRules } from './layouts';
import type { Rule } from './rule';
import { codeSpansOf } from './rule-index';
import { servedPlaces, servesRepository } from './scope';

/** Files that are searched for a name before it is called gone. With more, names get the benefit of the doubt. */
const maxSearchedFiles = 20_000;

/** The sentence holds the name up as an example, or as something that should not exist. */
const isHypothetical =
  /\b(?:e\.g|for example|example|such as|like|never|not|no|don.t|avoid|instead of|rather than|removed?|deprecated|legacy|old|create|named?|generate[sd]?|output)\b/i;
const otherEnding = /^(?:md|json|ya?ml|toml|xml|lock|txt|sql|s?css|env|ini|cfg|log|com|org|io)$/;
const isFileEnding = (name: string): boolean =>
  otherEnding.test(name) || (name === name.toLowerCase() && languageOfPath(`.${name}`) !== undefined);
const placeholder =
  /(?:^|[/_.-])(?:foo|bar|baz|my|your|some|example|name|path|to|x{2,})(?:$|[/_.-])|^[Mm]y[A-Z]|Foo|Xxx/;

export function outdatedRules(codebase: Codebase, rules: Rule[]): RuleProblem[] {
  const territories = new Map<string, Territory>();
  const suspicions = rules.flatMap((rule) => {
    const repos = checkoutsOf(codebase.repositories)
      .map(({ name }) => name)
      .filter((name) => name === rule.repo || servesRepository(rule, name));
    // Shared rules speak of repositories that may not be open, and rules above the opened folder of files beside it.
    if ((rule.scope.repos && repos.length < 2) || rule.scope.checkout) return [];
    const territory = territories.get(repos.join('/')) ?? new Territory(codebase, repos, rule);
    territories.set(repos.join('/'), territory);
    return [...missingNames(territory, rule), ...missingTargets(territory, rule)].map((suspicion) => ({
      ...suspicion,
      rule,
    }));
  });
  const written = writtenAnywhere(codebase, [...new Set(suspicions.flatMap(({ name }) => name ?? []))]);
  return suspicions
    .filter(({ name }) => name === undefined || !written.has(name))
    .map(({ rule: { repo, path: file }, line, message }): RuleProblem => ({
      repo,
      path: file,
      line,
      message,
      severity: 'warning',
    }));
}

interface Suspicion {
  line: number;
  message: string;
  /** It is dropped if some file mentions this name. */
  name?: string;
}

function missingNames(territory: Territory, rule: Rule): Suspicion[] {
  const { line } = rule;
  const asserted = rule.prose.split(/(?<!e\.g)[.;!?]\s|\n/).flatMap((sentence) => {
    // The span in which such a word stands is still asserted.
    const end = sentence.search(isHypothetical);
    return codeSpansOf(end < 0 ? sentence : sentence.slice(0, sentence.indexOf('`', end) + 1 || undefined));
  });
  return [...new Set(asserted)]
    .filter((span) => !placeholder.test(span))
    .flatMap((span) => {
      if (territory.lacksPath(span, rule))
        return { line, message: `The rule names the path ${span}, which does not exist.` };
      const name = territory.unknownName(span);
      return name === undefined ? [] : { line, name, message: `The rule names ${span}, which the code does not have.` };
    });
}

/** A forbidden path that is misspelt forbids nothing. */
function missingTargets(territory: Territory, rule: Rule): Suspicion[] {
  return rule.checks.flatMap(({ line, forbidCalls = [], forbidImports = [] }) =>
    [...forbidCalls.flatMap((name) => name.split('#').slice(0, -1)), ...forbidImports]
      .map((written) => written.replace(/\/\*\*?$/, ''))
      .filter((written) => territory.lacksPath(written, rule))
      .map((written) => ({ line, message: `The check names the path ${written}, which does not exist.` })),
  );
}

const searched = new WeakMap<Codebase, { names: string; byKey: Map<string, { stamp: string; found: string[] }> }>();

/** Those of the names that stand in any file but the documents: in a string, in configuration or in a language that Clew cannot read. */
function writtenAnywhere(codebase: Codebase, names: string[]): Set<string> {
  if (names.length === 0 || codebase.files.size > maxSearchedFiles) return new Set(names);
  const source = names.sort().join('|');
  const last = searched.get(codebase);
  const byKey = last?.names === source ? last.byKey : new Map<string, { stamp: string; found: string[] }>();
  searched.set(codebase, { names: source, byKey });
  const wanted = new Set(names);
  const written = new Set<string>();
  for (const { key, stamp } of codebase.files.values()) {
    if (written.size === names.length) break;
    if (mayHoldRules.test(key)) continue;
    if (byKey.get(key)?.stamp !== stamp)
      byKey.set(key, {
        stamp,
        found: [...new Set(codebase.readText(key)?.match(/\w+/g))].filter((word) => wanted.has(word)),
      });
    for (const name of byKey.get(key)?.found ?? []) written.add(name);
  }
  return written;
}

/** The repositories that a rule speaks of. */
class Territory {
  /** Every file and folder, with a slash before and after. */
  private readonly paths: string;

  constructor(
    private readonly codebase: Codebase,
    private readonly repos: string[],
    rule: Rule,
  ) {
    const files = [...codebase.files.values()].filter(({ repo }) => repos.includes(repo));
    const places = files.flatMap((file) => [...new Set([file, ...servedPlaces(rule, file)])]);
    this.paths = places.map(({ repo, path: file }) => `/${repo}/${file}/`).join('\n');
  }

  /** Only a path that starts in one of our folders: `net/http` and `origin/main` look like paths too. */
  lacksPath(span: string, rule: Rule): boolean {
    if (!/^(?:\.\/)?[\w.@-]+(?:\/[\w.@-]+)+\/?$/.test(span) || span.includes('..')) return false;
    const written = span.replace(/^\.\/|\/$/g, '');
    const { paths, codebase } = this;
    // The extension may be left out, and a member may follow.
    if (
      [`/${written}/`, `/${written}.`, `/${written.replace(/\.[A-Z]\w*$/, '')}/`].some((form) => paths.includes(form))
    )
      return false;
    const bases = this.repos.flatMap((repo) => [`${repo}/`, `${repo}/${rule.scope.folder}`]);
    const starts = bases.filter((base) => paths.includes(`/${base}${written.split('/')[0]}/`));
    // What a build makes, or git ignores, is on the disk at most.
    const isOnDisk = (base: string): boolean =>
      attempt(() => fs.existsSync(codebase.absolutePath(base + written))) === true;
    const isBuilt = /(?:^|\/)(?:dist|build|out|target|node_modules|bin|tmp|coverage)(?:\/|$)|\.env|\.local\b/.test(
      written,
    );
    return starts.length > 0 && !isBuilt && !starts.some(isOnDisk) && !this.isImported(written);
  }

  /** The name in a span that would be one of our symbols, but is not. */
  unknownName(span: string): string | undefined {
    const [, owner, name, call] = /^(?:([A-Za-z_]\w*)(?:\.|::|#))?([A-Za-z_]\w*)(\(.*\))?$/.exec(span) ?? [];
    if (!name || this.codebase.graph.named(name).length > 0 || this.paths.includes(`/${span}/`)) return undefined;
    const isOurs = owner
      ? this.isOwner(owner) && !isFileEnding(name)
      : call !== undefined || /^[A-Za-z][a-z]+[A-Z][a-z]\w*$/.test(name);
    return isOurs ? name : undefined;
  }

  /** A type, or a module or package, of the workspace. */
  private isOwner(name: string): boolean {
    const { graph } = this.codebase;
    const isModule = ({ path: file }: SourceFile): boolean =>
      path.posix.parse(file).name === name || `/${path.posix.dirname(file)}`.endsWith(`/${name}`);
    const isDeclared =
      graph.named(name).some((symbol) => isClassLike(graph.kindOf(symbol))) || graph.files().some(isModule);
    return isDeclared && !this.isImported(name);
  }

  /** Some file takes a module of this name from outside. */
  private isImported(name: string): boolean {
    const { strings } = this.codebase.graph;
    for (let id = 0; id < strings.size; id++) {
      const text = strings.text(id);
      if (text.includes(`${name}#`) && `/${text}`.includes(`/${name}#`)) return true;
    }
    return false;
  }
}
