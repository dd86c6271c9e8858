/** How the symbols that a library offers to other people's code have changed. */
import type { ContractReport } from '../contracts/model';
import { Flag, has, isCallable, isClassLike, type Decl } from '../facts/facts';
import type { SourceFile } from '../graph/model';
import { languageNamed } from '../languages';
import { groupBy } from '../protocol/group-by';
import type { Codebase } from '../resolve/codebase';
import { Evaluator } from '../resolve/evaluator';
import { moduleMember } from '../resolve/modules';
import { RecordedProject } from '../resolve/project';
import { roleOf } from '../search/file-role';
import { Packages } from '../unused/packages';
import { attempt } from '../workspace/errors';
import { placeOfKey, type ApiChange } from './model';

/** A package with this many routes is a server, even if it is packed as a library is. Its API is its routes. */
const minServerRoutes = 20;

interface Offered {
  name: string;
  /** The id of the type that it is a member of. */
  holder?: string;
  key: string;
  line: number;
  /** One for each overload. None for a name that is only passed on, whose declaration is elsewhere. */
  signatures: string[];
}

const isContainer = ({ kind }: Decl): boolean => kind === 'namespace' || kind === 'extension';
const isDeclared = ({ kind }: Decl): boolean =>
  isClassLike(kind) || isCallable(kind) || /^(type|field|variable|constant|macro)$/.test(kind);
const withoutLayout = (text: string): string => text.replace(/\s+/g, '').replace(/[,;](?=[)\]}]|$)/g, '');

/** What the packages of some files offer, by an id that does not depend on where in a package a symbol is declared. */
class Surface {
  readonly offered = new Map<string, Offered>();
  private readonly ev: Evaluator;

  constructor(
    private readonly codebase: Codebase,
    keys: string[],
    isServer: (file: SourceFile) => boolean,
  ) {
    const { graph, program } = codebase;
    this.ev = new Evaluator(new RecordedProject(program));
    const packages = new Packages(codebase);
    const isOffering = (file: SourceFile): boolean =>
      roleOf(file) === 'source' && !this.isPrivate(file) && !isServer(file);
    const files = keys.flatMap((key) => graph.file(key) ?? []).filter(isOffering);
    for (const file of files.filter((one) => packages.offerOf(one) === 'all')) {
      const module = program.factsOf(file)?.decls[0];
      // Languages whose files declare a package name a symbol by that, and the others by its file.
      const scope = file.namespace ? `${program.packages.folderOf(file.key)} ${file.namespace}` : file.key;
      if (module) this.addMembers(module, file.language === 'go' ? file.key.replace(/[^/]*$/, '') : scope, '');
    }
    const folders = new Set(keys.map((key) => program.packages.folderOf(key)));
    for (const entry of packages.entries) {
      const isConcerned = folders.has(program.packages.folderOf(entry.key)) && isOffering(entry);
      const module = isConcerned && packages.offerOf(entry) === 'entries' && program.factsOf(entry)?.decls[0];
      if (module) this.addExports(module, program.packages.folderOf(entry.key));
    }
  }

  /** Only the workspace can use a private package, and its uses are checked one by one. */
  private isPrivate({ key, path, language }: SourceFile): boolean {
    if (language === 'python') return /(^|\/)(_[^_]|migrations\/)/.test(path);
    const { ecosystem, folder } = this.codebase.program.packages.packageOf(key);
    const manifest = ecosystem === 'npm' && this.codebase.readText(`${folder}/package.json`);
    return Boolean(manifest && attempt(() => (JSON.parse(manifest) as { private?: boolean }).private));
  }

  /** The names that an entry file exports, followed through re-exports. */
  private addExports(entry: Decl, scope: string): void {
    const { ev } = this;
    const modules = new Set([entry]);
    const names = new Set<string>();
    for (const module of modules) {
      for (const decl of module.children.filter((one) => one.kind === 'export' || has(one, Flag.Exported))) {
        const source = decl.name === '*' ? ev.typeOfResolution(ev.importedBy(decl)) : undefined;
        if (source?.is === 'static') modules.add(source.decl);
        else if (!source) names.add(decl.name);
      }
    }
    for (const name of names)
      for (const { decl } of moduleMember(ev, entry, name, 'any')?.members ?? [])
        if (this.codebase.graph.file(decl.file.path))
          this.add(decl, scope, (name === 'default' || name === '=') && decl.name ? decl.name : name);
  }

  private addMembers(holder: Decl, scope: string, outer: string): void {
    const { explicitExports } = languageNamed(holder.file.dialect);
    // In JavaScript a member is public unless it says otherwise.
    const isOpen = explicitExports && holder.kind !== 'module' && !isContainer(holder);
    for (const decl of holder.children) {
      const name = outer ? `${outer}.${decl.name}` : decl.name;
      const isExported = !has(decl, Flag.Private) && (isOpen || has(decl, Flag.Exported));
      if (isContainer(decl)) {
        const isHidden = decl.file.dialect === 'go' && !/^\p{Lu}/u.test(decl.name);
        if (!isHidden) this.addMembers(decl, scope, decl.name === decl.file.namespace ? outer : name);
      } else if (holder.kind === 'module' && decl.kind === 'import') this.entryOf(decl, scope, name);
      else if (isExported && isDeclared(decl) && !has(decl, Flag.Local | Flag.Hidden))
        this.add(decl, scope, name, outer);
    }
  }

  private add(decl: Decl, scope: string, name: string, outer = ''): void {
    const entry = this.entryOf(decl, scope, name, outer);
    const signature = this.signatureOf(decl);
    if (entry.signatures.includes(signature)) return;
    entry.signatures.push(signature);
    if (isClassLike(decl.kind)) this.addMembers(decl, scope, name);
  }

  private entryOf({ file: { path: key }, line }: Decl, scope: string, name: string, outer = ''): Offered {
    const id = `${scope} ${name}`;
    const known = this.offered.get(id);
    const entry = known?.signatures.length
      ? known
      : { name, holder: outer && `${scope} ${outer}`, key, line, signatures: [] };
    this.offered.set(id, entry);
    return entry;
  }

  /** A declaration without its annotations, comments, body and value. */
  private signatureOf({ file, kind, start, at, bodyStart, end }: Decl): string {
    const text = this.codebase.readText(file.path) ?? '';
    const from = Math.max(start, text.lastIndexOf('\n', at) + 1);
    const heading = text.slice(from, bodyStart > at && kind !== 'type' ? bodyStart : end);
    const isValue = /^(field|variable|constant|module)$/.test(kind);
    return (isValue ? heading.split(/=(?!>)/, 1)[0] : heading)
      .replace(/\/\*[^]*?\*\/|(^|\s)(\/\/|# ).*/g, ' ')
      .replace(/\s+/g, ' ')
      .replace(/^ ?(export )?(default )?|[ :;,{]+$| =>? ?$/g, '');
  }
}

/** `keys` are the changed files, then and now. The places of what was removed are the old ones. */
export function exportChanges(
  past: Codebase,
  present: Codebase,
  keys: string[],
  { contracts }: ContractReport,
): ApiChange[] {
  const packageOf = (key: string) => present.program.packages.packageOf(key);
  const routes = groupBy(
    contracts.filter(({ kind, role, origin }) => kind === 'http' && role === 'provider' && origin === 'code'),
    ({ site }) => packageOf(site.key),
  );
  const isServer = ({ key }: SourceFile): boolean => (routes.get(packageOf(key))?.length ?? 0) >= minServerRoutes;
  // A file that cannot be read in full may well have its symbols still.
  const isReadable = (key: string): boolean =>
    [past, present].every(({ graph }) => (graph.file(key)?.status ?? 'indexed') === 'indexed');
  const [olds, news] = [past, present].map((codebase) => new Surface(codebase, keys, isServer).offered);
  return [...new Set([...olds.keys(), ...news.keys()])].flatMap((id): ApiChange[] => {
    const [old, now] = [olds.get(id), news.get(id)];
    const { name, holder, key, line } = (now ?? old) as Offered;
    const place = { kind: 'symbol' as const, name, ...placeOfKey(key), line };
    if (!isReadable(key) || [old, now].some((one) => one?.signatures.length === 0)) return [];
    // The members of a type that came or went do so with it.
    if (!old || !now)
      return holder && olds.has(holder) !== news.has(holder) ? [] : [{ change: now ? 'added' : 'removed', ...place }];
    const lacking = (own: Offered, other: Offered): string | undefined =>
      own.signatures.find((one) => !other.signatures.map(withoutLayout).includes(withoutLayout(one)));
    const [before, after] = [lacking(old, now), lacking(now, old)];
    if (before && after) return [{ change: 'changed', ...place, before, after }];
    const overload = before ?? after;
    return overload ? [{ change: after ? 'added' : 'removed', ...place, name: overload }] : [];
  });
}
