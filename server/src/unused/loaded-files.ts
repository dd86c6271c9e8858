/** Finds the files that are loaded without an import that the graph proves: by their path, their folder or their place. */
import { Flag, has } from '../facts/facts';
import type { SourceFile } from '../graph/model';
import { baseNameOf, folderOf, foldersUp, repoOf } from '../languages/kit/paths';
import { groupBy } from '../protocol/group-by';
import type { Codebase } from '../resolve/codebase';
import { roleOf } from '../search/file-role';
import { checkerConfig, conventionsOf, folderLoader } from './conventions';
import type { Source } from './declarations';
import type { Text } from './mentions';
import type { Reach } from './reach';

const paths = /(?:[\w@$~./[\]-]|(?<=\/)\([\w.-]+\))+(?::\w+)?/g;
const strings = /(["'`])((?:(?!\1).){1,200})\1/g;
const buildsPath =
  /join\(|resolve\(|Path\(|__dirname|__file__|__path__|["'`][\w.${}-]*\/|\/ ["']|(dir|folder|package|path)\w*\s*=/i;
const isImport = /\bfrom\s*["']|\brequire\(["']/;
const importForEffect = /^import\s*["'](?![^"']*\.(s?css|less)["'])/m;
/** How much text on either side of a loader is searched for its folder. */
const loaderReach = 300;
const sourceEnding = /^([cm]?[jt]sx?|py|vue|svelte|astro)$/;
const fold = (name: string): string => name.replace(/[-_]/g, '').toLowerCase();

/** The steps by which others name a file, the last first. An index file goes by its folder's name. */
function stepsOf({ key }: SourceFile): string[] {
  const steps = key
    .replace(/\.\w+$/, '')
    .split(/[/.]/)
    .map(fold)
    .reverse();
  return /^(index|init)$/.test(steps[0]) ? steps.slice(1) : steps;
}

export class LoadedFiles {
  private readonly files: SourceFile[] = [];
  /** The files that product code in another file has an edge to, and the folders that it has one into. */
  private readonly imported = new Set<SourceFile>();
  private readonly entered = new Set<string>();
  /** How texts name files, each with whether only tests do. */
  private readonly named = new Map<string, boolean>();
  private readonly loadedFolders = new Set<string>();

  constructor(
    private readonly codebase: Codebase,
    private readonly reach: Reach,
  ) {
    const { graph } = codebase;
    for (const file of graph.files()) {
      for (const { to } of roleOf(file) === 'test' ? [] : graph.edgesIn(file)) {
        const target = to < 0 ? file : graph.fileOf(to);
        if (target === file) continue;
        this.imported.add(target);
        if (folderOf(target.key) !== folderOf(file.key)) this.entered.add(folderOf(target.key));
      }
    }
  }

  /** For each file of a language that loads files. */
  add({ file, facts, text }: Source): void {
    const { graph, program } = this.codebase;
    const { reach } = this;
    const [module] = file.symbols;
    this.files.push(file);
    const hasDefault = facts.decls.some(({ kind, name }) => kind === 'export' && /^(default|=)$/.test(name));
    const isComponent = facts.decls.some((decl) => has(decl, Flag.Component));
    const top = program.packages.folderOf(file.key);
    const isAtTop = folderOf(file.key) === top;
    const isRouted = /(^|\/)(app|api)\//.test(file.path);
    const isAutoImported =
      /(^|\/)(composables|utils)\//.test(file.path) &&
      ['ts', 'js', 'mjs'].some((ending) => graph.file(`${top}/nuxt.config.${ending}`));
    if (
      (hasDefault && (isAtTop || isRouted || isAutoImported)) ||
      (isComponent && /^(app|error)\./i.test(baseNameOf(file.key)))
    )
      reach.keep(reach.whole(module), 'framework');
    if (file.path.endsWith('__init__.py')) reach.keep(module, 'framework');
    if (this.imported.has(file) && !/^#!|__main__/.test(text)) return;
    const runs = graph
      .edgesFrom(module)
      .some(({ kind, writes }) => writes || kind === 'calls' || kind === 'instantiates');
    if (runs || text.startsWith('#!') || importForEffect.test(text))
      reach.keep(file.language === 'python' ? module : reach.whole(module), 'entry');
    else if (/(^|\/)api\//.test(file.path)) reach.keep(reach.whole(module), 'framework');
  }

  read({ key, path, text, file, isTest, isProse }: Text): void {
    const { graph } = this.codebase;
    const repo = repoOf(key);
    const note = (name: string): void => void this.named.set(name, isTest && (this.named.get(name) ?? true));
    const edges = file ? graph.edgesIn(file).filter(({ to }) => to >= 0) : [];
    let next = 0;
    for (const { 0: written, index } of text.matchAll(paths)) {
      // A specifier's edge is at its opening quote.
      while (next < edges.length && edges[next].at < index - 1) next++;
      if (next < edges.length && edges[next].at < index + written.length) continue;
      const isQuoted = /["'`<]/.test(text[index - 1] ?? '');
      if ((file && !isQuoted && !written.includes('/')) || (isProse && !/[/.]\w/.test(written))) continue;
      const steps = written.split(/[/.:]+/).map(fold);
      const hasEnding = steps.length > 1 && sourceEnding.test(steps[steps.length - 1]);
      if (hasEnding) steps.pop();
      if (steps.length > 1 && steps.at(-1) === 'index') steps.pop();
      const [last, before] = steps.toReversed();
      for (const step of steps) note(`${repo} ${step}`);
      if (isProse) continue;
      if (before) note(`${before}/${last}`);
      else if (hasEnding || before === '') note(`${repo} /${last}`);
    }
    const mayLoad = !file || conventionsOf(file)?.loadsFiles;
    if (mayLoad && !isProse && !isTest && !checkerConfig.test(path)) this.readLoaders(key, text);
  }

  private readLoaders(key: string, text: string): void {
    let isIndirect = false;
    for (const { index } of text.matchAll(folderLoader)) {
      const around = text.slice(Math.max(0, index - loaderReach), index + loaderReach);
      const cut = Math.min(index, loaderReach);
      // The loader's line, and the next if its arguments start there.
      const [call] = /^(.*[([,]\s*\n)*.*/.exec(around.slice(around.lastIndexOf('\n', cut) + 1)) ?? [''];
      if (!this.noteFolders(key, call)) isIndirect = true;
    }
    // The folder is in a variable, so any line that builds a path may name it.
    if (isIndirect)
      for (const line of text.split('\n'))
        if (buildsPath.test(line) && !isImport.test(line)) this.noteFolders(key, line);
  }

  /** Returns whether the code names any folder. */
  private noteFolders(key: string, code: string): boolean {
    const names = [...code.matchAll(strings)].flatMap(({ 2: string }) => {
      const fixed = string.replace(/(\*|[$]?\{(?!\w+\}\/\w)|%s).*/, '');
      return /([\w-]+)(?:[/.]|\/[\w-]+[._-])?$/.exec(fixed)?.[1] ?? [];
    });
    const [, module] = /(\w+)\.__(?:path|file)__/.exec(code) ?? [];
    if (module) names.push(module);
    for (const name of names) this.loadedFolders.add(`${repoOf(key)} ${name}`);
    const isOwn =
      names.length === 0 && /__(path|file|name|package)__|__dirname|import\.meta\.|["'`]\.\/?["'`*${]/.test(code);
    if (isOwn) this.loadedFolders.add(folderOf(key));
    return names.length > 0 || isOwn;
  }

  private isLoaded(folder: string): boolean {
    return this.loadedFolders.has(folder) || this.loadedFolders.has(`${repoOf(folder)} ${baseNameOf(folder)}`);
  }

  /** After all texts. `isEntry` tells the files that are known to be started. */
  finish(isEntry: (file: SourceFile) => boolean): void {
    const { reach } = this;
    const isUnderLoaded = (folder: string): boolean => foldersUp(folder).some((one) => this.isLoaded(one));
    for (const [folder, files] of groupBy(this.files, ({ key }) => folderOf(key))) {
      const strays = files.filter((file) => !this.imported.has(file) && !file.path.endsWith('__init__.py'));
      // Several files side by side that nothing imports are more likely found by a convention than all forgotten.
      const isConvention =
        strays.length > 1 && !this.entered.has(folder) && !files.some(isEntry) && folder.includes('/');
      for (const file of files) {
        const whole = reach.whole(file.symbols[0]);
        const isStray = !this.imported.has(file);
        if (isStray ? isConvention || isUnderLoaded(folder) : this.isLoaded(folder)) reach.keep(whole, 'framework');
        const [stem, parent] = stepsOf(file);
        const names = [`${parent}/${stem}`, `${file.repo} /${stem}`, ...(isStray ? [`${file.repo} ${stem}`] : [])];
        const inTests = names.flatMap((name) => this.named.get(name) ?? []);
        if (inTests.includes(false)) reach.keep(whole, 'mention');
        else if (inTests.length > 0) reach.keep(whole, 'tests');
      }
    }
  }
}
