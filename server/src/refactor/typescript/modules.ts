import { folderOf } from '../../languages/kit/paths';
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import { writableKeys, type Draft, type Drafts } from '../drafts';
import { addingBlock, inserting, replacing } from '../layout';
import { exportOf, meaningOf } from '../modules/meanings';
import { likeOf, stemOf, type Declaration, type Import, type ModuleSyntax, type Wanted } from '../modules/modules';
import type { Place } from '../modules/reassignment';
import type { Edit } from '../plan';
import { contains, descendants, lineage, type Reference, type Span } from '../syntax';
import {
  addingCommonJsExport,
  addingImport,
  importText,
  removeOffers,
  removingImport,
  replacingImport,
  siblingFor,
  styleOf,
  type Style,
} from './import-edits';
import { declarationsIn, exportsIn, importsIn, isCommonJs, isEsModule, offersIn } from './imports';
import { mockOf } from './mocks';
import { movable } from './movable';
import { declaredBy, localOf, referencesIn } from './names';
import { examplesFor, specifierOf } from './routes';
import { isScript, isTypeScript, Specifiers } from './specifiers';
import { computedLoad, mentionsOf } from './strings';

export class TypeScriptModules implements ModuleSyntax {
  readonly gap = 1;
  readonly localAt = localOf;
  readonly specifiers: Specifiers;
  /** By file, as it was: an edit may remove the last sign of a habit. */
  private readonly styles = new Map<Draft, Style>();

  /** A file that shows no style of its own takes that of `origin`. */
  constructor(
    readonly drafts: Drafts,
    readonly origin: Draft,
  ) {
    this.specifiers = new Specifiers(drafts);
    this.styleOf(origin);
  }

  importsInOrder = (draft: Draft): boolean => this.styleOf(draft).isCommonJs;
  declarations = (draft: Draft): Map<string, Declaration> =>
    draft.memo(declarationsIn, () => declarationsIn(draft.root));
  exports = (draft: Draft): Map<string, string> => draft.memo(exportsIn, () => exportsIn(draft.root));
  starBrings = (_: Draft, name: string): boolean => name !== 'default';
  loads = ({ module }: Pick<Import, 'module'>): string[] => (module === undefined ? [] : [module]);
  aliasFor = (name: string, moduleName: string): string =>
    name + moduleName.charAt(0).toUpperCase() + moduleName.slice(1);
  removeExports = removeOffers;
  mentionsOf = mentionsOf;
  epilogue = (draft: Draft): SyntaxNode | undefined =>
    draft.root.children.find(({ text }) => /^module\.exports\s*=/.test(text));

  imports(draft: Draft): Import[] {
    return draft.memo(importsIn, () => {
      this.styleOf(draft);
      return importsIn(draft.root).map((entry) => ({
        ...entry,
        module: this.specifiers.moduleOf(entry.specifier, draft.key),
      }));
    });
  }

  references(draft: Draft): Reference[] {
    return draft.memo(referencesIn, () => {
      const imports = this.imports(draft);
      const statements = new Set(imports.filter(({ kind }) => kind !== 'opaque').map(({ statement }) => statement));
      const references = referencesIn(draft.root).filter(
        ({ node }) => statements.size === 0 || !lineage(node).some((outer) => statements.has(outer)),
      );
      // Classic JSX compiles to calls of what is imported as React.
      const elements = imports.some(({ local }) => local === 'React')
        ? descendants(draft.root).filter(({ type }) => /^jsx_(?:opening|self_closing)_element$/.test(type))
        : [];
      const implied = elements.map((node) => ({
        name: 'React',
        node,
        start: node.start,
        end: node.start,
        isType: false,
        isWrite: false,
        isEager: false,
      }));
      return [...references, ...implied];
    });
  }

  memberAround({ parent, start }: SyntaxNode): { node: SyntaxNode; name: string } | undefined {
    const isMember =
      parent?.start === start && /^(?:member_expression|nested_type_identifier|nested_identifier)$/.test(parent.type);
    return isMember && parent.last ? { node: parent, name: parent.last.text } : undefined;
  }

  respell = (node: SyntaxNode, text: string): string =>
    node.type.startsWith('shorthand_property') && text !== node.text ? `${node.text}: ${text}` : text;

  isExport({ node }: Reference): boolean {
    const around = lineage(node);
    const statement = around[around.length - 2];
    return (
      around.length < 8 &&
      /^(?:export|module\.exports)/.test(statement.text.slice(0, 20)) &&
      offersIn(around[around.length - 1]).some((offer) =>
        offer.item ? around.includes(offer.item) : offer.statement === statement && node.text === offer.local,
      )
    );
  }

  /** A template may use what its script does not. */
  keepsImport = (draft: Draft, { local = '' }: Import): boolean =>
    !isScript(draft.key) && draft.text.split(new RegExp(`\\b${local.replaceAll('$', '\\$')}\\b`)).length > 2;

  moduleLocal = (_: Draft, module: string): string =>
    stemOf(module)
      .replace(/[^\w$]+(.?)/g, (_all, next: string) => next.toUpperCase())
      .replace(
        /^(?=\d|(?:new|default|class|function|import|export|const|switch|case|delete|enum|package|static|public|private|interface)$)/,
        '_',
      );

  /** Within a package the old module can stand in for the new one, which the package may not want to publish. */
  canRedirect(draft: Draft, module: string, like: Import): boolean {
    const route = this.specifiers.route(draft.key, module, examplesFor(this, draft, likeOf(draft, like)));
    const isSamePackage =
      like.module !== undefined &&
      this.specifiers.packageOf(like.module).folder === this.specifiers.packageOf(module).folder;
    return route !== undefined && !(route.through && (isSamePackage || like.kind === 'module'));
  }

  importText = (draft: Draft, wanted: Wanted): string =>
    importText(wanted, specifierOf(this, draft, wanted), this.styleOf(draft));

  addImport(draft: Draft, given: Wanted): void {
    const [specifier, style] = [specifierOf(this, draft, given), this.styleOf(draft)];
    const isMarked =
      given.exported !== undefined || style.marksTypes || given.like?.typeOnly === true || this.mustMarkTypes(draft);
    const wanted = { ...given, typeOnly: given.typeOnly && isMarked && !/\.[cm]?jsx?$/.test(draft.key) };
    const imports = this.imports(draft);
    const beside =
      given.like?.from === draft.key
        ? imports.find((one) => one.specifier === given.like?.specifier && one.kind === given.like.kind)
        : undefined;
    draft.edit([addingImport(draft, imports, wanted, specifier, style, beside)]);
  }

  removeImport = (draft: Draft, entry: Import): void => draft.edit([removingImport(draft, this.imports(draft), entry)]);

  redirect(draft: Draft, entry: Import, wanted: Wanted): void {
    const [specifier, style, imports] = [specifierOf(this, draft, wanted), this.styleOf(draft), this.imports(draft)];
    const isAlone = imports.filter(({ statement }) => statement === entry.statement).length === 1;
    if (isAlone && !siblingFor(imports, wanted, specifier))
      draft.edit([replacingImport(entry, wanted, specifier, style)]);
    else
      draft.edit([
        removingImport(draft, imports, entry),
        addingImport(draft, imports, wanted, specifier, style, entry),
      ]);
  }

  addExport(draft: Draft, name: string): void {
    const style = this.styleOf(draft);
    const statements = this.declarations(draft).get(name)?.statements ?? [];
    if (this.exports(draft).has(name) || this.imports(draft).some(({ exported }) => exported === name))
      draft.refuse(statements[0], `${name} must be exported, but something else is exported under that name`);
    for (const barrel of this.drafts.mentioning(['export *'])) {
      const star = this.imports(barrel).find(({ kind, module }) => kind === 'star' && module === draft.key);
      const other = star && exportOf(this, barrel.key, name);
      if (other && !this.exports(barrel).has(name))
        barrel.refuse(star.node, `exporting ${name} would clash here with that of ${other.module}`);
    }
    if (style.isCommonJs) draft.edit([addingCommonJsExport(draft, name, name, style)]);
    else if (statements.every((one) => declaredBy(one).length === 1))
      draft.edit(statements.map(({ start }) => inserting(start, 'export ')));
    else draft.edit([addingBlock(draft, `export { ${name} }${style.semicolon}`, 1)]);
  }

  reExport(draft: Draft, names: string[], wanted: Wanted): void {
    const style = this.styleOf(draft);
    if (style.isCommonJs && !meaningOf(this, draft, wanted.imported ?? ''))
      this.addImport(draft, { ...wanted, local: wanted.imported });
    for (const exported of names) {
      if (style.isCommonJs) draft.edit([addingCommonJsExport(draft, exported, wanted.imported ?? '', style)]);
      else this.addImport(draft, { ...wanted, exported });
    }
  }

  movable = (origin: Draft, name: string, destination: Draft): SyntaxNode[] => movable(this, origin, name, destination);

  rehome(origin: Draft, spans: Span[], destination: Draft, isExported: boolean): Edit[] {
    const isMoved = (node: Span): boolean => spans.some((span) => contains(span, node));
    const paths = this.imports(origin)
      .filter(({ kind, node }) => kind === 'opaque' && isMoved(node))
      .map((entry) =>
        replacing(
          { start: entry.node.start + 1, end: entry.node.end - 1 },
          specifierOf(this, destination, { ...entry, like: likeOf(origin, entry) }),
        ),
      );
    const declared = origin.root.children.filter((statement) => isMoved(statement) && declaredBy(statement).length > 0);
    const marks = declared.flatMap((statement): Edit[] => {
      if (statement.type !== 'export_statement')
        return isExported && !this.importsInOrder(origin) ? [inserting(statement.start, 'export ')] : [];
      const word = statement.hasToken('default') ? /(?<=\bexport\s+)default\s+/.exec(statement.text) : undefined;
      return word
        ? [{ start: statement.start + word.index, end: statement.start + word.index + word[0].length, text: '' }]
        : [];
    });
    return [...paths, ...marks];
  }

  publicUse(origin: Draft): string | undefined {
    const { manifest } = this.specifiers.packageOf(origin.key);
    const isEntry =
      typeof manifest.name === 'string' &&
      manifest.private !== true &&
      this.specifiers.moduleOf(manifest.name, origin.key) === origin.key;
    return isEntry ? `it is the entry of the package ${manifest.name as string}` : undefined;
  }

  hiddenUse(origin: Draft): string | undefined {
    return this.exports(origin).has('default') &&
      /\/(?:pages|app|routes)\//.test(origin.key) &&
      this.drafts.mentioning([`/${stemOf(origin.key)}`]).length === 0
      ? 'a framework may load the file by its path'
      : computedLoad(this.drafts, origin.key);
  }

  mockOf = (module: string): Place | undefined => mockOf(this, module);

  exportedAt(draft: Draft, name: string): number | undefined {
    if (!this.importsInOrder(draft)) return undefined;
    const replaced = draft.root.children.findLast(({ text }) =>
      /^(?:(?:var |let |const )?\w+ = )*module\.exports\s*=/.test(text.slice(0, 100)),
    );
    return (
      name === 'module.exports'
        ? replaced
        : offersIn(draft.root).findLast(({ exported }) => exported === name)?.statement
    )?.end;
  }

  prepare(origin: Draft, _: Span[], destination: Draft): void {
    const { first } = origin.root;
    if (!destination.root.first && first?.type === 'expression_statement' && first.first?.type === 'string')
      destination.edit([addingBlock(destination, first.text, 1)]);
  }

  finish(destination: Draft, name: string, isExported: boolean): void {
    const style = this.styleOf(destination);
    if (style.isCommonJs && isExported) destination.edit([addingCommonJsExport(destination, name, name, style)]);
  }

  /** Without an import or export, a TypeScript file is a script whose names are global. */
  tidy(draft: Draft): void {
    const wasModule = /^(?:import|export)\b/m.test(draft.original ?? this.origin.original ?? '');
    if (isTypeScript(draft.key) && wasModule && !isEsModule(draft.root))
      draft.edit([addingBlock(draft, `export {}${this.styleOf(draft).semicolon}`, 1)]);
  }

  private mustMarkTypes(draft: Draft): boolean {
    const { codebase } = this.drafts;
    const configs = writableKeys(codebase).filter(
      (key) => /\/tsconfig[^/]*\.json$/.test(key) && draft.key.startsWith(`${folderOf(key)}/`),
    );
    return configs.some((key) =>
      /"(?:verbatimModuleSyntax|erasableSyntaxOnly|preserveValueImports)"\s*:\s*true/.test(
        codebase.readText(key) ?? '',
      ),
    );
  }

  styleOf(draft: Draft): Style {
    let style = this.styles.get(draft);
    if (!style) {
      const isOwn = isCommonJs(draft.root) || /\.cjs$/.test(draft.key);
      const isUndecided = !isEsModule(draft.root) && !/\.m[jt]s$/.test(draft.key) && draft !== this.origin;
      style = styleOf(
        [draft.text, this.origin.original ?? ''],
        isOwn || (isUndecided && this.styleOf(this.origin).isCommonJs),
      );
      this.styles.set(draft, style);
    }
    return style;
  }
}
