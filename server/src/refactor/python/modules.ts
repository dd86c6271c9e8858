import { folderOf, inOneRepo, repoOf } from '../../languages/kit/paths';
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import type { Draft, Drafts } from '../drafts';
import {
  addingItem,
  addingLines,
  indentAt,
  inserting,
  lineStart,
  removingItem,
  replacing,
  startsLine,
  withComments,
} from '../layout';
import { removeImports } from '../modules/borrow';
import { importOf, stepsOf } from '../modules/meanings';
import {
  likeOf,
  rootOf,
  stemOf,
  type Declaration,
  type Import,
  type ModuleSyntax,
  type Wanted,
} from '../modules/modules';
import type { Place } from '../modules/reassignment';
import type { Edit } from '../plan';
import { contains, descendants, lineage, unquoted, type Reference, type Span } from '../syntax';
import {
  addingImport,
  addingToHeader,
  declarationsIn,
  importsIn,
  importText,
  isDocstring,
  removingImport,
  siblingFor,
  typeCheckingBlock,
} from './imports';
import { ModuleNames } from './module-names';
import { exportListAround, localOf, postponesAnnotations, referencesIn } from './names';
import { assertNotQuoted, dynamicUse, mentionsOf, patchedByString } from './strings';

/** The strings in `__all__`; undefined if there is none. */
function exportListOf(draft: Draft): SyntaxNode[] | undefined {
  const statements = draft.root.children.filter(exportListAround);
  return statements.length > 0
    ? statements.flatMap((statement) => descendants(statement).filter(({ type }) => type === 'string'))
    : undefined;
}

export class PythonModules implements ModuleSyntax {
  readonly gap = 2;
  private readonly names: ModuleNames;

  constructor(
    readonly drafts: Drafts,
    private readonly origin: Draft,
  ) {
    this.names = new ModuleNames(drafts);
  }

  importsInOrder = (): boolean => true;
  references = (draft: Draft): Reference[] =>
    draft.memo(referencesIn, () => referencesIn(draft.root, draft.tree.comments));
  readonly localAt = localOf;
  declarations = (draft: Draft): Map<string, Declaration> =>
    draft.memo(declarationsIn, () => declarationsIn(draft.root));
  submodule = (module: string, name: string): string | undefined => this.names.submodule(module, name);
  respell = (_: SyntaxNode, text: string): string => text;
  aliasFor = (name: string, moduleName: string): string => `${moduleName}_${name.replace(/^_+(?=[^_])/, '')}`;
  isExport = (): boolean => false;
  addExport = (): void => undefined;
  canRedirect = (): boolean => true;
  epilogue = (draft: Draft): SyntaxNode | undefined =>
    draft.root.allOfType('if_statement').find(({ text }) => /^if __name__\s*==/.test(text));

  imports(draft: Draft): Import[] {
    return draft.memo(importsIn, () =>
      importsIn(draft.root).map((entry) => ({ ...entry, module: this.names.moduleOf(entry.specifier, draft.key) })),
    );
  }

  /** Every name at the top level can be imported. */
  exports(draft: Draft): Map<string, string> {
    return draft.memo('exports', () => {
      const imported = this.imports(draft).flatMap(({ local, scope }) => (local && !scope ? rootOf(local) : []));
      return new Map([...this.declarations(draft).keys(), ...imported].map((name) => [name, name]));
    });
  }

  starBrings = (draft: Draft, name: string): boolean =>
    exportListOf(draft)?.some((item) => unquoted(item) === name) ?? !name.startsWith('_');

  memberAround({ parent, start }: SyntaxNode): { node: SyntaxNode; name: string } | undefined {
    const holder = parent?.type === 'type' ? parent.parent : parent;
    const isMember = holder?.start === start && /^(?:attribute|member_type)$/.test(holder.type);
    return isMember && holder.last ? { node: holder, name: holder.last.text } : undefined;
  }

  loads({ module, imported }: Pick<Import, 'module' | 'imported'>): string[] {
    if (module === undefined) return [];
    const submodule = imported && this.submodule(module, imported);
    return [...this.names.chainOf(module), ...(submodule ? [submodule] : [])];
  }

  /** Other files may import it from here. */
  keepsImport(draft: Draft, { local = '', scope, node }: Import): boolean {
    if (scope) return false;
    const name = rootOf(local);
    const isMarked = node.text === `${name} as ${name}` || exportListOf(draft)?.some((item) => unquoted(item) === name);
    if (isMarked) return true;
    return this.drafts.mentioning([stemOf(draft.key), 'from . import', 'from .. import']).some((other) => {
      if (other === draft || !other.text.includes(name)) return false;
      const entries = this.imports(other).filter(({ module }) => module === draft.key);
      if (entries.some(({ imported }) => imported === name)) return true;
      const references = this.references(other);
      if (
        entries.some(({ kind }) => kind === 'star') &&
        !this.exports(other).has(name) &&
        (other.key.endsWith('/__init__.py') || references.some((one) => one.name === name))
      )
        return true;
      return (
        other.text.includes(`.${name}`) &&
        references.some((one) =>
          stepsOf(this, other, one).some(({ via, end }) => via === draft.key && other.text.endsWith(`.${name}`, end)),
        )
      );
    });
  }

  moduleLocal = (_: Draft, module: string, like: Import): string =>
    like.kind === 'module' && like.local === like.specifier ? this.names.absolute(module) : stemOf(module);

  importText = (draft: Draft, wanted: Wanted): string => importText(wanted, this.specifierOf(draft, wanted));

  addImport(draft: Draft, given: Wanted): void {
    const wanted = {
      ...given,
      typeOnly: given.typeOnly && (given.module !== undefined || given.like?.typeOnly === true),
    };
    const specifier = this.specifierOf(draft, wanted);
    if (!wanted.typeOnly || typeCheckingBlock(draft.root))
      return draft.edit([addingImport(draft, this.imports(draft), wanted, specifier)]);
    draft.edit([addingToHeader(draft, `if TYPE_CHECKING:\n${this.indentOf(draft)}${importText(wanted, specifier)}`)]);
    const flag: Wanted = { kind: 'named', imported: 'TYPE_CHECKING', local: 'TYPE_CHECKING', typeOnly: false };
    if (!this.exports(draft).has('TYPE_CHECKING'))
      draft.edit([addingImport(draft, this.imports(draft), flag, 'typing')]);
  }

  removeImport = (draft: Draft, entry: Import): void => draft.edit([removingImport(draft, entry)]);

  redirect(draft: Draft, entry: Import, wanted: Wanted): void {
    const { statement } = entry;
    const [specifier, imports] = [this.specifierOf(draft, wanted), this.imports(draft)];
    const source = statement.childrenIn('name').length === 1 ? statement.child('module_name') : undefined;
    const earlier = imports.filter(
      (one) => one.statement.start < statement.start || (!entry.scope && one.statement.line - statement.endLine < 2),
    );
    if (source && !siblingFor(earlier, wanted, specifier, statement.parent))
      return draft.edit([replacing(source, specifier)]);
    if (!startsLine(draft.text, statement.start))
      draft.refuse(statement, 'this import shares its line with another statement');
    draft.edit([removingImport(draft, entry), addingImport(draft, earlier, wanted, specifier, entry)]);
  }

  removeExports(draft: Draft, name: string): void {
    const item = exportListOf(draft)?.find((one) => unquoted(one) === name);
    const items = item?.parent?.children ?? [];
    if (item?.parent)
      draft.edit([
        items.length > (item.parent.type === 'list' ? 1 : 2)
          ? removingItem(draft, items, item)
          : replacing(
              item.parent,
              `[${items
                .filter((one) => one !== item)
                .map(({ text }) => text)
                .join('')}]`,
            ),
      ]);
  }

  reExport(draft: Draft, [name]: string[], wanted: Wanted): void {
    if (!this.exports(draft).has(name)) this.addImport(draft, { ...wanted, local: name });
    if (this.wasListed(name)) this.list(draft, name);
  }

  movable(origin: Draft, name: string, destination: Draft): SyntaxNode[] {
    const { statements } =
      this.declarations(origin).get(name) ?? origin.refuse(undefined, `${name} is not declared at the top level`);
    if (/^__\w+__$/.test(name)) origin.refuse(statements[0], `${name} speaks of the module that it is in`);
    if ([origin, destination].some(({ key }) => key.endsWith('.pyi') || this.drafts.has(`${key}i`)))
      origin.refuse(statements[0], 'one of the modules has a stub file');
    if (!/^[A-Za-z_]\w*(?:\.\w+)*$/.test(this.names.absolute(destination.key)))
      destination.refuse(undefined, 'this path is not a name that Python can import');
    if (destination.original === undefined && this.names.at(destination.key.replace(/\.py$/, '')) !== destination.key)
      destination.refuse(undefined, 'a package has the same name');
    for (const statement of statements) {
      const assignment = statement.first?.type === 'assignment' ? statement.first : undefined;
      const isSimple =
        assignment?.child('left')?.text === name &&
        assignment.child('right')?.type !== 'assignment' &&
        statements.length === 1;
      if (!isSimple && !/_definition$|^type_alias_statement$/.test(statement.type))
        origin.refuse(statement, `${name} is bound more than once, with other names or under a condition`);
    }
    // Its folder is all that `dirname(__file__)` tells of a file.
    const needsOnlyFolder = ({ name: own, start, end }: Reference): boolean =>
      own === '__package__' ||
      (own === '__file__' &&
        (/dirname\((?:[\w.]+path\()?$/.test(origin.text.slice(Math.max(0, start - 40), start)) ||
          /^\)(?:\.\w+\(\))?\.(?:parent|with_name)/.test(origin.text.slice(end, end + 40))));
    const placed = this.references(origin).find(
      (one) =>
        statements.some((statement) => contains(statement, one)) &&
        /^(?:globals|eval|__(?:doc|spec|path|name|file|package)__)$/.test(one.name) &&
        !(needsOnlyFolder(one) && folderOf(origin.key) === folderOf(destination.key)),
    );
    if (placed) origin.refuse(placed, `${placed.name} depends on the module that it is in`);
    // pickle looks the string that `__reduce__` returns up in the module of the class.
    const pickled = statements
      .flatMap((statement) => descendants(statement))
      .find(
        (node) =>
          /^__reduce(?:_ex)?__$/.test(node.child('name')?.text ?? '') && /\breturn f?['"]|-> str\b/.test(node.text),
      );
    if (pickled) origin.refuse(pickled, 'this names a variable of the module that the class is in');
    return statements;
  }

  rehome(origin: Draft, spans: Span[], destination: Draft): Edit[] {
    const moved = this.imports(origin).filter(
      ({ statement, specifier }) => specifier.startsWith('.') && spans.some((span) => contains(span, statement)),
    );
    return [...new Map(moved.map((entry) => [entry.statement, entry])).values()].map((entry) =>
      replacing(
        entry.statement.child('module_name') ?? entry.node,
        this.specifierOf(destination, { ...entry, like: likeOf(origin, entry) }),
      ),
    );
  }

  publicUse(draft: Draft, name: string): string | undefined {
    const isListed = draft.key.endsWith('/__init__.py') && exportListOf(draft)?.some((item) => unquoted(item) === name);
    return isListed ? 'it lists the name in __all__' : undefined;
  }

  hiddenUse(origin: Draft, name: string): string | undefined {
    const module = this.names.absolute(origin.key);
    assertNotQuoted(this.drafts, module, name);
    return dynamicUse(this.drafts, origin.key, module, name);
  }

  mentionsOf = (module: string, name: string, _: string, text: string): number[] => mentionsOf(module, name, text);
  patchedByString = (module: string, name: string): Place | undefined =>
    patchedByString(this.drafts, this.names, module, name);

  prepare(origin: Draft, spans: Span[], destination: Draft): void {
    const hasAnnotations = descendants(origin.root).some(
      (node) => node.type === 'type' && spans.some((span) => contains(span, node)),
    );
    if (!hasAnnotations || !postponesAnnotations(origin.root) || postponesAnnotations(destination.root)) return;
    const { root, text } = destination;
    const line = 'from __future__ import annotations';
    if (root.first && !isDocstring(root.first))
      destination.edit([inserting(lineStart(text, withComments(destination, root.first).start), `${line}\n\n`)]);
    else destination.edit([addingToHeader(destination, line, root.first)]);
  }

  finish(destination: Draft, name: string): void {
    if (this.wasListed(name)) this.list(destination, name);
  }

  deferImports(before: ModuleSyntax, ...drafts: Draft[]): boolean {
    let hasDeferred = false;
    for (const draft of drafts.reverse()) {
      const old = draft.original === undefined ? [] : before.imports(before.drafts.get(draft.key));
      const isNew = (entry: Import): boolean =>
        entry.module !== undefined &&
        !entry.scope &&
        !entry.typeOnly &&
        entry.local !== undefined &&
        !old.some(({ local, module }) => local === entry.local && module === entry.module);
      for (const local of this.imports(draft)
        .filter(isNew)
        .map((entry) => entry.local)) {
        const entry = this.imports(draft).find((one) => one.local === local && isNew(one));
        const uses = this.references(draft).filter((one) => importOf(this, draft, one) === entry);
        const bodies = uses
          .map(({ node, isType }) =>
            isType
              ? []
              : lineage(node).findLast(
                  ({ field, parent }) => field === 'body' && parent?.type === 'function_definition',
                ),
          )
          .flat();
        const firsts = [...new Set(bodies)].map((body) => body?.children.at(isDocstring(body.first) ? 1 : 0));
        if (
          !entry ||
          uses.length === 0 ||
          this.keepsImport(draft, entry) ||
          !firsts.every((first): first is SyntaxNode => first !== undefined && startsLine(draft.text, first.start))
        )
          continue;
        const wanted = { ...entry, like: likeOf(draft, entry) };
        const line = importText(wanted, entry.specifier);
        draft.edit(
          firsts.map((first) =>
            first.type.startsWith('import')
              ? addingLines(draft.text, first.end, indentAt(draft.text, first.start) + line)
              : inserting(
                  lineStart(draft.text, withComments(draft, first).start),
                  `${indentAt(draft.text, first.start)}${line}\n\n`,
                ),
          ),
        );
        removeImports(this, draft, (one) => one.local === local && isNew(one));
        if (this.references(draft).some(({ name, scope }) => name === local && !scope))
          this.addImport(draft, { ...wanted, typeOnly: true });
        this.drafts.notes.add(
          `${draft.key} imports ${local} inside the functions that use it, to avoid an import cycle.`,
        );
        hasDeferred = true;
      }
      if (hasDeferred) return true;
    }
    return false;
  }

  private wasListed(name: string): boolean {
    return exportListOf(this.drafts.fresh().get(this.origin.key))?.some((item) => unquoted(item) === name) ?? false;
  }

  private list(draft: Draft, name: string): void {
    const list = draft.root.children.find(exportListAround)?.first?.child('right');
    if (!list || exportListOf(draft)?.some((item) => unquoted(item) === name)) return;
    const quote = list.first?.text[0] === '"' ? '"' : "'";
    if (/^(?:list|tuple)$/.test(list.type))
      draft.edit([
        list.first ? addingItem(draft, list.children, quote + name + quote) : replacing(list, `['${name}']`),
      ]);
  }

  private indentOf = (draft: Draft): string =>
    /:\r?\n([ \t]+)\S/.exec(`${draft.text}\n${this.origin.text}`)?.[1] ?? '    ';

  private specifierOf(draft: Draft, { module, like, local }: Wanted): string {
    if (module === undefined) {
      const isStranded = like?.specifier.startsWith('.') && folderOf(like.from) !== folderOf(draft.key);
      return like && !isStranded
        ? like.specifier
        : draft.refuse(undefined, `this file has no way to import ${like?.specifier}`);
    }
    if (
      !inOneRepo(module, draft.key) &&
      !this.imports(draft).some((one) => one.module && inOneRepo(one.module, module))
    ) {
      this.drafts.notes.add(
        `${draft.key} now imports from the repository ${repoOf(module)}, which must be installed with it.`,
      );
    }
    const examples = [
      ...(like?.from === draft.key ? [like] : []),
      ...this.imports(draft),
      ...(like ? [like] : []),
      ...this.imports(this.origin),
    ];
    const isRelative =
      examples.find((one) => one.module !== undefined)?.specifier.startsWith('.') && !local?.includes('.');
    const relative = isRelative ? this.names.relative(module, draft.key) : undefined;
    return relative !== undefined && (/\w$/.test(relative) || like?.kind !== 'module')
      ? relative
      : this.names.absolute(module);
  }
}
