/** Finds rules that name code which is not there. A false alarm costs trust, so only what is surely ours counts. */
import fs from 'node:fs';
import path from 'node:path';
import { isClassLike } from '../facts/facts';
import type { SourceFile } from '../graph/model';
import type { RuleProblem } from '../protocol/tools/rules';
import type { Codebase, WorkspaceFile } from '../resolve/codebase';
import { attempt } from '../workspace/errors';
import { isAmong } from './enforce';
import { partFinder } from './forbidden';
import type { Rule } from './rule';
import { codeSpansOf } from './rule-index';
import { appliesTo, describeScope, servesRepository } from './scope';

/** Text that is searched for a name before it is called gone. Past this, names get the benefit of the doubt. */
const maxSearchedCharacters = 40_000_000;

/** The sentence holds the name up as an example, or as something that should not exist. */
const isHypothetical =
  /\b(?:e\.g|for example|example|such as|like|never|not|no|don.t|avoid|instead of|rather than|removed?|deprecated|legacy|old|create|named?|generate[sd]?|output)\b/i;
const fileEnding =
  /^(?:[cm]?[jt]sx?|py|go|rs|rb|kt|cs|java|php|[ch]|cpp|sh|md|json|ya?ml|toml|xml|lock|txt|sql|s?css|html|env|ini|cfg|log|com|org|io)$/;
const placeholder =
  /(?:^|[/_.-])(?:foo|bar|baz|my|your|some|example|name|path|to|x{2,})(?:$|[/_.-])|^[Mm]y[A-Z]|Foo|Xxx/;

export function outdatedRules(codebase: Codebase, rules: Rule[]): RuleProblem[] {
  const territories = new Map<string, Territory>();
  const problems = new Map<string, RuleProblem>();
  for (const rule of rules) {
    const repos = codebase.repositories
      .map(({ name }) => name)
      .filter((name) => name === rule.repo || servesRepository(rule, name));
    // Shared rules speak of repositories that may not be open.
    if (rule.scope.repos && repos.length < 2) continue;
    const territory = territories.get(repos.join('/')) ?? new Territory(codebase, repos);
    territories.set(repos.join('/'), territory);
    const report = (line: number, message: string): void =>
      void problems.set(`${rule.key} ${line} ${message}`, {
        repo: rule.repo,
        path: rule.path,
        line,
        message,
        severity: 'warning',
      });

    const sentences = rule.prose.split(/(?<!e\.g)[.;!?]\s|\n/);
    const asserted = sentences.flatMap((sentence) =>
      codeSpansOf(sentence).filter((span) => !isHypothetical.test(sentence.slice(0, sentence.indexOf(`\`${span}\``)))),
    );
    for (const span of asserted.filter((one) => !placeholder.test(one))) {
      if (territory.lacksPath(span, rule)) report(rule.line, `The rule names the path ${span}, which does not exist.`);
      else if (territory.lacksSymbol(span)) report(rule.line, `The rule names ${span}, which the code does not have.`);
    }
    const { files } = territory;
    if (rule.scope.repos) continue;
    if (!territory.hasFilesFor(rule))
      report(1, `No file matches ${describeScope(rule.scope)}, where these rules apply.`);
    for (const check of rule.checks) {
      const layers = (check.layers ?? []).flat();
      for (const glob of [...(check.in ?? []), ...(check.allowIn ?? []), ...layers].filter(
        (one) => !one.startsWith('!'),
      )) {
        const globs = [glob];
        const isUsed = [...codebase.files.values()].some((file) => isAmong(rule, globs, file));
        if (!isUsed && !glob.startsWith('*')) report(check.line, `No file matches ${glob} in this check.`);
      }
      const partOf = check.independent && partFinder(check.independent);
      if (
        partOf &&
        !files.some((file) => [file.path, file.key, file.path.slice(rule.scope.folder.length)].some(partOf))
      ) {
        report(check.line, `No folder matches ${check.independent?.join(', ')} in this check.`);
      }
    }
  }
  return [...problems.values()];
}

/** The repositories that a rule speaks of. */
class Territory {
  readonly files: WorkspaceFile[];
  /** Every file and folder, with a slash before and after. */
  private readonly paths: string;
  private readonly scopes = new Map<Rule['scope'], boolean>();
  private words: Set<string> | 'unsearchable' | undefined;

  constructor(
    private readonly codebase: Codebase,
    private readonly repos: string[],
  ) {
    this.files = [...codebase.files.values()].filter(({ repo }) => repos.includes(repo));
    this.paths = this.files.map(({ key }) => `/${key}/`).join('\n');
  }

  hasFilesFor(rule: Rule): boolean {
    const has = this.scopes.get(rule.scope) ?? this.files.some((file) => appliesTo(rule, file));
    this.scopes.set(rule.scope, has);
    return has;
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

  lacksSymbol(span: string): boolean {
    const [, owner, name, call] = /^(?:([A-Za-z_]\w*)(?:\.|::|#))?([A-Za-z_]\w*)(\(.*\))?$/.exec(span) ?? [];
    if (!name || this.codebase.graph.named(name).length > 0 || this.paths.includes(`/${span}/`)) return false;
    const isOurs = owner
      ? this.isOwner(owner) && !fileEnding.test(name)
      : call !== undefined || /^[A-Za-z][a-z]+[A-Z][a-z]\w*$/.test(name);
    return isOurs && !this.isWritten(name);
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

  /** Anywhere but in the documents: in a string, a configuration file or a language that Clew cannot read. */
  private isWritten(name: string): boolean {
    if (!this.words) {
      const words = new Set<string>();
      let searched = 0;
      for (const { key } of this.files.filter((file) => !/\.(?:mdc?|markdown)$|rules$/i.test(file.path))) {
        const text = this.codebase.readText(key) ?? '';
        if ((searched += text.length) > maxSearchedCharacters) break;
        for (const word of text.match(/[A-Za-z_]\w{2,60}/g) ?? []) words.add(word);
      }
      this.words = searched > maxSearchedCharacters ? 'unsearchable' : words;
    }
    return this.words === 'unsearchable' || name.length < 3 || this.words.has(name);
  }
}
