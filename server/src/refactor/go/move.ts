/** Moves a Go declaration to another file, and a type with its methods to another package. */
import { usualPackageName } from '../../languages/go/modules';
import { baseNameOf, folderOf } from '../../languages/kit/paths';
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import type { Draft } from '../drafts';
import { addingBlock, inserting, removing, replacing, withComments } from '../layout';
import { localAt } from '../locals';
import { applyEdits, type Edit, type Plan } from '../plan';
import { contains, descendants, type Span } from '../syntax';
import { borrow, qualified, samePackage, type Site } from './borrow';
import { spellOutConstant } from './counted';
import { Initialisation } from './initialisation';
import { capitalised, embeddedName, membersToExport, receiverOf } from './members';
import { isExportedName } from './names';
import { isTestFile, soleDeclaration, type Declared, type GoPackages, type Package } from './packages';

const platformEnding =
  /(?:_(?:aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows))?(?:_(?:386|amd64|arm|arm64|loong64|mips|mips64|mips64le|mipsle|ppc64|ppc64le|riscv64|s390x|wasm))?(?:_test)?\.go$/;
const buildLines = (text: string): string[] => text.match(/^\/\/(?:go:build| \+build) [^\r\n]*/gm) ?? [];

/** Equal for files that are built under the same conditions. */
export const conditionsOf = ({ key, text }: Draft): string =>
  `${platformEnding.exec(key)?.[0]} ${buildLines(text).at(0) ?? ''}`;

interface Part {
  draft: Draft;
  node: SyntaxNode;
  span: Span;
}

export class GoMove {
  private readonly home: Package;
  private readonly edits = new Map<Draft, Edit[]>();
  /** By old name: what must be exported now. */
  private readonly renames = new Map<string, string>();
  private readonly parts: Part[] = [];

  constructor(
    private readonly packages: GoPackages,
    private readonly origin: Draft,
    private readonly name: string,
    private readonly destination: Draft,
    /** The unexported functions that go along. */
    private readonly helpers: string[] = [],
  ) {
    this.home = packages.packageOf(origin);
  }

  run(before: GoPackages): Plan['moves'] {
    const { packages, origin, destination, name, home, parts } = this;
    if (destination.text.trim() === '') this.start();
    const away = packages.packageOf(destination);
    const leaves = !samePackage(home, away);
    spellOutConstant(origin, name);
    const declared = soleDeclaration(packages, origin, name);
    const methods = leaves
      ? packages.filesOf(home).flatMap((draft) =>
          draft.root
            .allOfType('method_declaration')
            .filter((node) => receiverOf(node) === name)
            .map((node) => ({ draft, node })),
        )
      : [];
    const helpers = this.helpers.flatMap((one) => packages.declared(home, one));
    for (const { draft, node } of [{ draft: origin, node: declared.whole }, ...methods, ...helpers]) {
      if (conditionsOf(draft) !== conditionsOf(destination))
        draft.refuse(node, `this is built under other conditions than ${destination.key}`);
      parts.push({ draft, node, span: withComments(draft, node) });
    }
    const directives = origin.text.slice(parts[0].span.start, declared.whole.start);
    if (
      /\/\/(?:go:(?:embed|linkname)|export )/.test(directives) ||
      (declared.node.type === 'function_declaration' && !declared.node.child('body'))
    ) {
      origin.refuse(declared.node, `${name} is tied to its file by a directive or by assembly`);
    }
    const uses = leaves ? this.usesOutside() : [];
    for (const { draft, node, isUse } of leaves
      ? membersToExport(packages, packages.filesOf(home), this.isMoved)
      : []) {
      this.add(draft, replacing(node, capitalised(node.text)));
      if (!isUse)
        packages.drafts.notes.add(
          `The member ${node.text} is now ${capitalised(node.text)}, since another package uses it.`,
        );
    }
    const newName =
      !isExportedName(name) && uses.some(({ draft }) => !samePackage(packages.packageOf(draft), away))
        ? this.exportAs(name)
        : name;
    if (leaves) this.assertFree(away, newName);
    if (leaves && isTestFile(destination.key) && uses.some(({ draft }) => folderOf(draft.key) !== away.folder))
      uses[0].draft.refuse(uses[0].node, 'the tests of another package cannot be imported');

    for (const { draft, node } of uses)
      this.add(draft, replacing(node, qualified(packages, away, newName, siteAt(draft, node))));
    for (const { draft, span } of parts) {
      for (const reference of packages.references(draft).filter((one) => contains(span, one))) {
        const site = {
          draft: destination,
          isHidden: (local: string) =>
            localAt(reference.node, local) !== undefined || (local === newName && reference.name !== name),
        };
        if (reference.name === name) this.add(draft, replacing(reference, qualified(packages, away, newName, site)));
        else if (!this.helpers.includes(reference.name))
          this.add(draft, ...borrow(packages, draft, reference, site, this.exportAs));
      }
    }
    for (const [old, renamed] of this.renames) this.rename(old, renamed);
    const code = parts.map((part) => this.textOf(part)).join('\n\n');
    for (const draft of new Set([...this.edits.keys(), ...parts.map((part) => part.draft)])) {
      const staying = (this.edits.get(draft) ?? []).filter((edit) => !this.isMoved(draft, edit));
      draft.edit([
        ...staying,
        ...joined(
          draft.text,
          parts.filter((part) => part.draft === draft),
        ).map((span) => removing(draft.text, span)),
      ]);
    }
    destination.edit([addingBlock(destination, code, 1)]);
    packages.settle();
    packages.prune(before);
    const old = before.declared(home, name).find(({ node }) => node.type === 'var_spec');
    packages.assertNoCycle();
    new Initialisation(packages, before, old && { ...old, to: destination.key }).keep();
    // A blank import that was put back may close a cycle.
    packages.assertNoCycle();
    const renamed = [...this.renames]
      .filter(([old]) => old !== name)
      .flatMap(([old, to]) =>
        packages.declared(home, to).map(({ draft }) => ({ from: `${draft.key}#${old}`, to: `${draft.key}#${to}` })),
      );
    for (const [old, to] of this.renames)
      packages.drafts.notes.add(`${old} is now ${to}, since another package uses it.`);
    return [
      ...[...new Set(parts.map(({ draft }) => draft.key))].map((key) => ({
        from: `${key}#${name}`,
        to: `${destination.key}#${newName}`,
      })),
      ...renamed,
    ];
  }

  private isMoved = (draft: Draft, inner: Span): boolean =>
    this.parts.some((part) => part.draft === draft && contains(part.span, inner));

  private add(draft: Draft, ...edits: Edit[]): void {
    this.edits.set(draft, [...(this.edits.get(draft) ?? []), ...edits]);
  }

  private start(): void {
    const { packages, origin, destination, home } = this;
    const folder = folderOf(destination.key);
    const name =
      folder === home.folder ? home.name : (packages.packageIn(folder)?.name ?? usualPackageName(folder).toLowerCase());
    if (!/^[a-z_]\w*$/i.test(name) || /^[_.]/.test(baseNameOf(destination.key)))
      destination.refuse(undefined, 'Go would not take this path for a file of a package');
    const conditions = buildLines(origin.text)
      .map((line) => `${line}\n`)
      .join('');
    destination.edit([inserting(0, `${conditions}${conditions && '\n'}package ${name}\n`)]);
    packages.addFile(destination.key);
  }

  private usesOutside(): { draft: Draft; node: SyntaxNode }[] {
    const { packages, name, home } = this;
    return (isExportedName(name) ? packages.drafts.mentioning([name]) : packages.filesOf(home)).flatMap((draft) => {
      draft.assertReadable(name);
      return packages.usesIn(draft, home, name).flatMap((node) => (this.isMoved(draft, node) ? [] : { draft, node }));
    });
  }

  private exportAs = (name: string): string => {
    const renamed = capitalised(name);
    const { packages, home } = this;
    const [declared, other] = packages.declared(home, name);
    if (!isExportedName(renamed))
      declared.draft.refuse(declared.node, `${name} must be exported, and has no capital form`);
    if (name !== this.name && !this.renames.has(name)) this.assertFree(home, renamed);
    if (other && name === this.name) other.draft.refuse(other.node, `${name} is declared once for each platform`);
    this.renames.set(name, renamed);
    return renamed;
  };

  private assertFree(owner: Package, name: string): void {
    const { packages } = this;
    const [declared] = packages.declared(owner, name) as (Declared | undefined)[];
    declared?.draft.refuse(declared.node, `the name ${name} is taken`);
    for (const draft of packages.filesOf(owner).filter(({ text }) => text.includes(name))) {
      const isOurs = (one: SyntaxNode): boolean => packages.usesIn(draft, this.home, this.name).includes(one);
      const used =
        packages.imports(draft).find(({ local }) => local === name) ??
        packages.references(draft).find((one) => one.name === name && !isOurs(one.node));
      if (used) draft.refuse(used.node, `the name ${name} is taken`);
    }
  }

  /** The declaration, the first word of its comment, and the uses that stay in the old package. */
  private rename(old: string, renamed: string): void {
    const { packages, home } = this;
    for (const { draft, node, name } of packages.declared(home, old)) {
      const top =
        draft.root.children.find((statement) => contains(statement, node) && statement.line === node.line) ?? node;
      const { start } = withComments(draft, top);
      this.add(draft, replacing(name, renamed));
      if (draft.text.startsWith(`// ${old} `, start))
        this.add(draft, { start: start + 3, end: start + 3 + old.length, text: renamed });
    }
    for (const draft of packages.filesOf(home)) {
      const embedded = draft.text.includes(old)
        ? descendants(draft.root).find((node) => embeddedName(node)?.text === old)
        : undefined;
      if (embedded) draft.refuse(embedded, `${old} must be exported, which would rename this embedded field`);
      for (const node of old === this.name ? [] : packages.usesIn(draft, home, old)) {
        if (!this.isMoved(draft, node))
          this.add(draft, replacing(node, qualified(packages, home, renamed, siteAt(draft, node))));
      }
    }
  }

  /** An entry of a group gets the group's keyword and loses its indentation. */
  private textOf({ draft, node, span }: Part): string {
    const keyword = /^(var|const|type)_(?:spec|alias)$/.exec(node.type)?.[1];
    const own = (this.edits.get(draft) ?? []).filter((edit) => contains(span, edit));
    const raw = descendants(node).filter(({ type }) => type === 'raw_string_literal');
    const indents = keyword
      ? [...draft.text.slice(span.start, span.end).matchAll(/(?<=\n)\t/g)].map(({ index }) => ({
          start: span.start + index,
          end: span.start + index + 1,
          text: '',
        }))
      : [];
    const padding = keyword
      ? node.children
          .slice(1)
          .map((child, i) => ({ start: node.children[i].end, end: child.start }))
          .map((gap) => replacing(gap, draft.text.slice(gap.start, gap.end).replace(/ +/g, ' ')))
      : [];
    const layout = [
      ...(keyword ? [inserting(node.start, `${keyword} `)] : []),
      ...padding.filter(({ text }) => !text.includes('\n')),
      ...indents.filter((tab) => !raw.some((string) => contains(string, tab))),
    ];
    return applyEdits(draft.text.slice(span.start, span.end), [...layout, ...own], span.start);
  }
}

export const siteAt = (draft: Draft, node: SyntaxNode): Site => ({
  draft,
  at: node,
  isHidden: (local) => localAt(node, local) !== undefined,
});

/** Neighbours go as one, so that the blank lines between them go too. */
function joined(text: string, parts: Part[]): Span[] {
  const spans: Span[] = [];
  for (const { span } of [...parts].sort((a, b) => a.span.start - b.span.start)) {
    const last = spans.at(-1);
    if (last && text.slice(last.end, span.start).trim() === '') last.end = span.end;
    else spans.push({ ...span });
  }
  return spans;
}
