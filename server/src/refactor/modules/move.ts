/** Moves a declaration from one module to another. */
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import type { Draft } from '../drafts';
import { isAssignmentTarget } from '../effects/access';
import { addingBlock, addingLines, indentAt, removing, replacing, withComments } from '../layout';
import { applyEdits, Refusal } from '../plan';
import { contains, descendants, type Reference, type Span } from '../syntax';
import { Borrower, pruneImports, removeImports } from './borrow';
import { assertLoadable, eagerReferences } from './load-order';
import {
  audienceOf,
  exportedNames,
  exportOf,
  importOf,
  meaningOf,
  meaningOfImport,
  opaqueUse,
  stepsOf,
  usesIn,
} from './meanings';
import { likeOf, sameMeaning, type Import, type Meaning, type ModuleSyntax, type Wanted } from './modules';
import { assignmentFromOutside, lateAssignment } from './reassignment';
import { SetUp } from './set-up';
import { unreadReason, unreadUses } from './unread';

export class ModuleMove {
  private readonly target: Required<Meaning>;
  private readonly borrower: Borrower;
  private readonly isTypeOnly: boolean;
  /** Why the old module must go on offering the name. */
  private stillOffered: string | undefined;
  /** The importers stay as they are, and get the name through the old module. */
  private leavesImporters = false;

  constructor(
    private readonly syntax: ModuleSyntax,
    /** Reads the files as they were. */
    private readonly before: ModuleSyntax,
    private readonly origin: Draft,
    private readonly name: string,
    private readonly destination: Draft,
    /** Why modules must load just as they did: through the old module, which loads the new one where the code stood. */
    private readonly keepsOrderFor?: string,
    /** The private declarations that go along. */
    private readonly helpers: string[] = [],
  ) {
    this.target = { module: origin.key, name };
    this.borrower = new Borrower(syntax, before);
    this.isTypeOnly = syntax.declarations(origin).get(name)?.isTypeOnly ?? false;
  }

  run(): void {
    const { syntax, origin, destination, name, target } = this;
    const names = [name, ...this.helpers];
    const statements = names
      .flatMap((one) => syntax.movable(origin, one, destination))
      .sort((a, b) => a.start - b.start);
    const spans = statements.map((statement) => withComments(origin, statement));
    const isMoved = (span: Span): boolean => spans.some((outer) => contains(outer, span));
    const references = syntax.references(origin);
    const needs = references.filter((reference) => isMoved(reference) && !names.includes(reference.name));
    const staying = references.filter(
      (one) => !isMoved(one) && one.name === name && !one.scope && !syntax.isExport(one),
    );
    const exported = exportedNames(syntax, origin, target);
    const audience = audienceOf(syntax, target).filter((draft) => draft !== origin);
    const model = this.before.drafts.get(origin.key);
    const setUp = new SetUp(syntax, this.before, {
      name,
      from: origin.key,
      to: destination.key,
      statements: model.root.children.filter(isMoved),
    });
    this.assertNoSharedState(isMoved, audience);
    this.assertNameIsFree();
    setUp.assertImportsCanLeave(origin, needs);
    this.stillOffered = exported.length > 0 ? this.hiddenUse(audience, exported) : undefined;
    this.decideOnImporters(audience, needs);
    const mustRun = this.registersItself(statements, needs) || setUp.movedCodeActs();
    const isNeededEarlier = [...eagerReferences(syntax, origin)].some(
      ([one, at]) => one.name === name && at < spans[0].start,
    );

    syntax.prepare(origin, spans, destination);
    const eager = new Set(
      [...eagerReferences(syntax, origin)].flatMap(([one, at]) => (isMoved({ start: at, end: at }) ? one : [])),
    );
    const neededFirst = [...eager].flatMap((one) =>
      stepsOf(syntax, origin, one).flatMap(
        ({ meaning }) => (meaning?.module === destination.key && meaning.name) || [],
      ),
    );
    // Importers are worked out against the old state of the module, and edited only once all are known.
    const rewrites = audience
      .filter((draft) => draft !== destination && !this.leavesImporters)
      .map((draft) => this.rewriteOf(draft, exported));
    const welcome = this.welcome();
    const isExported = exported.length > 0 || staying.length > 0 || mustRun;
    const edits = [
      ...needs.flatMap((need) =>
        this.borrower.borrow(
          origin,
          need,
          destination,
          (local) => names.includes(local) || (local !== need.name && syntax.localAt(need.node, local) !== undefined),
        ),
      ),
      ...names.flatMap((one) => {
        const own = syntax.movable(origin, one, destination);
        const ownSpans = spans.filter((span) => own.some((statement) => contains(span, statement)));
        return syntax.rehome(origin, ownSpans, destination, isExported && one === name);
      }),
    ];
    const pieces = spans.map((span, i) => {
      const gap = i > 0 ? origin.text.slice(spans[i - 1].end, span.start) : '';
      const code = applyEdits(
        origin.text.slice(span.start, span.end),
        edits.filter((edit) => contains(span, edit)),
        span.start,
      );
      return (gap.trim() === '' ? gap : '\n'.repeat(syntax.gap + 1)) + code;
    });

    for (const rewrite of [...rewrites, welcome]) rewrite();
    for (const span of spans.reverse()) origin.edit([removing(origin.text, span)]);
    syntax.removeExports(origin, name);
    this.insert(pieces.join(''), neededFirst);
    const typeOnly = this.isTypeOnly || (syntax.importsInOrder(origin) && staying.every(({ isType }) => isType));
    const isNamed = staying.length > 0 || this.stillOffered !== undefined;
    const isInPlace =
      this.keepsOrderFor !== undefined && syntax.importsInOrder(origin) && !isNeededEarlier && (isNamed || mustRun);
    if (isInPlace) {
      const at = origin.currentOffset(statements[0].start);
      const line = syntax.importText(
        origin,
        this.wanted(isNamed ? { local: name } : { kind: 'effect', imported: undefined }),
      );
      origin.edit([
        addingBlock(
          origin,
          line,
          syntax.gap,
          origin.root.children.find(({ start }) => start >= at),
        ),
      ]);
    }
    if (this.stillOffered) {
      syntax.reExport(origin, exported, this.wanted({ typeOnly: this.isTypeOnly }));
      syntax.drafts.notes.add(`${origin.key} still exports ${name}, since ${this.stillOffered}.`);
    }
    if (staying.length > 0 && !meaningOf(syntax, origin, name))
      syntax.addImport(origin, this.wanted({ local: name, typeOnly }));
    else if (mustRun && !this.stillOffered && !isInPlace)
      syntax.addImport(origin, { kind: 'effect', module: destination.key, typeOnly: false });
    this.borrower.settle();
    pruneImports(syntax, this.before);
    syntax.finish(destination, name, isExported);
    for (const draft of [origin, destination]) syntax.tidy?.(draft);
    this.assertLoadable();
    setUp.keep();
    // What keeps the set-up may add imports.
    assertLoadable(syntax, this.before);
  }

  private wanted(parts: Partial<Wanted>): Wanted {
    return { kind: 'named', imported: this.name, module: this.destination.key, typeOnly: false, ...parts };
  }

  private assertLoadable(): void {
    try {
      assertLoadable(this.syntax, this.before);
    } catch (error) {
      if (!(error instanceof Refusal) || !this.syntax.deferImports?.(this.before, this.origin, this.destination))
        throw error;
      this.assertLoadable();
    }
  }

  /** An import is a copy or is read-only, so a variable and what assigns it must stay together. */
  private assertNoSharedState(isMoved: (span: Span) => boolean, audience: Draft[]): void {
    const { syntax, before, origin, name, target } = this;
    const write = syntax
      .references(origin)
      .find(
        (one) => one.isWrite && !one.scope && one.name === name && (!isMoved(one) || syntax.importsInOrder(origin)),
      );
    if (write) origin.refuse(write, `${name} is assigned here, which would not work across two modules`);
    const places = [
      lateAssignment(before, before.drafts.get(origin.key), name),
      ...[name, ...exportedNames(syntax, origin, target)].map((one) => assignmentFromOutside(before, origin.key, one)),
    ];
    const outside = places.slice(syntax.importsInOrder(origin) ? 0 : 1).find(Boolean);
    outside?.draft.refuse(outside.at, `${name} is assigned here from outside its declaration`);
    for (const draft of audience) {
      const assigned = usesIn(syntax, draft, target).find(({ node, via }) => via && isAssignmentTarget(node));
      if (assigned) draft.refuse(assigned, `${name} is assigned here from outside its declaration`);
    }
  }

  /** A test that replaces a whole module must go on replacing the same code. */
  private decideOnImporters(audience: Draft[], needs: Reference[]): void {
    const { syntax, before, origin, destination, name, target } = this;
    const users = audience.filter((draft) => exportOf(syntax, draft.key, name) ?? usesIn(syntax, draft, target).at(0));
    const [old, added] = [before.mockOf?.(origin.key), before.mockOf?.(destination.key)];
    if (added && !this.isTypeOnly)
      added.draft.refuse(added.at, `this replaces ${destination.key}, and would then replace ${name} too`);
    const mock = this.isTypeOnly ? undefined : old;
    const isPartial = mock && /Actual|importOriginal/.test(mock.draft.text);
    if (users.includes(destination) || (isPartial && needs.some((need) => syntax.declarations(origin).has(need.name))))
      mock?.draft.refuse(mock.at, `this replaces ${origin.key}, which would no longer affect the same code`);
    const isExported = exportedNames(syntax, origin, target).length > 0;
    const reason =
      mock && isExported
        ? `${mock.draft.key}:${mock.draft.lineAt(mock.at.start)} replaces the module`
        : users.some((draft) => draft !== destination) && this.keepsOrderFor;
    if (!reason) return;
    this.leavesImporters = true;
    this.stillOffered = reason;
  }

  private assertNameIsFree(): void {
    const { syntax, destination, name, target } = this;
    const meanings = [meaningOf(syntax, destination, name), exportOf(syntax, destination.key, name)];
    if (meanings.some((meaning) => meaning && !sameMeaning(meaning, target))) {
      const place =
        syntax.declarations(destination).get(name)?.statements[0] ??
        syntax.imports(destination).find(({ local, exported }) => name === (local ?? exported))?.node;
      destination.refuse(place, `the name ${name} is taken`);
    }
    const global = meanings[0]
      ? undefined
      : syntax.references(destination).find((one) => one.name === name && !one.scope);
    if (global) destination.refuse(global, `the global ${name} that is used here would be hidden`);
  }

  private hiddenUse(audience: Draft[], exported: string[]): string | undefined {
    const { syntax, before, origin, name } = this;
    const known = before.hiddenUse(before.drafts.get(origin.key), name) ?? syntax.publicUse(origin, name);
    // A star import offers the name only as long as the old module does.
    const starImporters = audience.filter((draft) =>
      syntax.imports(draft).some(({ kind, module, exported: as }) => kind === 'star' && !as && module === origin.key),
    );
    const unread = unreadReason(
      [origin, ...starImporters].flatMap(({ key }) => exported.flatMap((one) => unreadUses(before, key, one))),
    );
    if (known ?? unread) return [known, unread].filter(Boolean).join(', and ');
    for (const draft of audience) {
      const whole = opaqueUse(syntax, draft, (module) => module === origin.key);
      if (whole) return `${draft.key}:${draft.lineAt(whole.start)} takes the module as a whole`;
    }
    return undefined;
  }

  /** Such as a function under `@app.route`: it has an effect though nothing imports it. */
  private registersItself(statements: SyntaxNode[], needs: Reference[]): boolean {
    const { syntax, origin } = this;
    const decorators = statements.flatMap((statement) =>
      descendants(statement).filter(({ type }) => type === 'decorator'),
    );
    return needs.some((need) => {
      const meaning = need.isEager ? meaningOf(syntax, origin, need.name) : undefined;
      if (!meaning?.name || !syntax.drafts.has(meaning.module)) return false;
      const isValue = syntax.declarations(syntax.drafts.get(meaning.module)).get(meaning.name)?.isValue;
      const callsMethod = isValue && /^(?:\.\w+)+\(/.test(origin.text.slice(need.end, need.end + 80));
      return callsMethod || decorators.some((decorator) => decorator.start + 1 === need.start);
    });
  }

  /** What one other file must do, as a function that does it. */
  private rewriteOf(draft: Draft, exported: string[]): () => void {
    const { syntax, origin, destination, name, target } = this;
    const isDirect = (entry: Import): boolean =>
      entry.kind === 'named' && entry.module === origin.key && exported.includes(entry.imported ?? '');
    const uses = usesIn(syntax, draft, target);
    const throughModule = uses.filter(({ via }) => via === origin.key);
    const stars = syntax.imports(draft).filter(({ kind, module }) => kind === 'star' && module === origin.key);
    const entries = [
      ...syntax.imports(draft).filter(isDirect),
      ...stars,
      ...throughModule.flatMap(({ reference }) => importOf(syntax, draft, reference) ?? []),
    ];
    if (entries.some((entry) => !syntax.canRedirect(draft, destination.key, entry))) {
      this.stillOffered ??= `${draft.key} has no way to import ${destination.key}`;
      return () => undefined;
    }
    const starOfDestination = syntax
      .imports(draft)
      .find(({ kind, module }) => kind === 'star' && module === destination.key);
    const taken = starOfDestination && exportOf(syntax, draft.key, name);
    if (taken && !sameMeaning(taken, target))
      draft.refuse(starOfDestination.node, `this would bring a second ${name}, beside that of ${taken.module}`);

    const edits = throughModule.flatMap((use) => {
      const entry = importOf(syntax, draft, use.reference);
      if (!entry) return draft.refuse(use, `it cannot be told how this use of ${name} is imported`);
      const local = syntax.moduleLocal(draft, destination.key, entry);
      const wanted: Wanted = {
        kind: 'module',
        local,
        module: destination.key,
        typeOnly: entry.typeOnly,
        like: likeOf(draft, entry),
      };
      if (entry.scope) {
        const line = addingLines(
          draft.text,
          entry.statement.end,
          indentAt(draft.text, entry.statement.start) + syntax.importText(draft, wanted),
        );
        if (syntax.localAt(use.node, local)) draft.refuse(use, `the name ${local} is taken here`);
        return [
          replacing(use, `${local}.${name}`),
          ...(throughModule.find((one) => one.reference.scope === entry.scope) === use ? [line] : []),
        ];
      }
      const meaning = { module: local.includes('.') ? syntax.loads(wanted)[0] : destination.key };
      const root = this.borrower.require(
        draft,
        { ...wanted, meaning },
        (one) => syntax.localAt(use.node, one) !== undefined,
      );
      if (!root) return draft.refuse(use, `the name ${local} is taken here`);
      return [replacing(use, `${local.includes('.') ? local : root}.${name}`)];
    });
    const brought = exported.filter(
      (one) =>
        stars.length > 0 && syntax.starBrings(origin, one) && sameMeaning(exportOf(syntax, draft.key, one), target),
    );
    const isNamed = (one: string): boolean =>
      syntax.imports(draft).some(({ local, exported: as }) => one === (local ?? as));
    const missing = brought.filter(
      (one) => !isNamed(one) && !(starOfDestination && one === name && syntax.starBrings(destination, name)),
    );
    const isNeeded =
      stars.at(0)?.exported !== undefined ||
      uses.length > 0 ||
      (stars.length > 0 && syntax.keepsImport(draft, { ...stars[0], local: name }));
    return () => {
      draft.edit(edits);
      for (let entry; (entry = syntax.imports(draft).find(isDirect));) {
        const { local, exported: as, typeOnly } = entry;
        syntax.redirect(draft, entry, this.wanted({ local, exported: as, typeOnly, like: likeOf(draft, entry) }));
      }
      for (const one of isNeeded ? missing : []) {
        const names = stars[0].exported ? { exported: one } : { local: one };
        syntax.addImport(
          draft,
          this.wanted({ ...names, typeOnly: this.isTypeOnly || stars[0].typeOnly, like: likeOf(draft, stars[0]) }),
        );
      }
    };
  }

  /** The destination's own uses become uses of a plain name. */
  private welcome(): () => void {
    const { syntax, destination, name, target } = this;
    const uses = usesIn(syntax, destination, target).filter(
      ({ start, end }) => destination.text.slice(start, end) !== name,
    );
    const hidden = uses.find(({ node, reference }) => !reference.scope && syntax.localAt(node, name));
    if (hidden) destination.refuse(hidden, `the name ${name} is taken here`);
    const entries = syntax
      .imports(destination)
      .filter((entry) => entry.kind === 'named' && sameMeaning(meaningOfImport(syntax, destination, entry), target));
    const renamed = entries.find(({ exported }) => exported !== undefined && exported !== name);
    if (renamed) destination.refuse(renamed.node, `${name} is exported here under another name`);
    const identities = entries.map(({ specifier, imported }) => `${specifier} ${imported}`);
    const edits = uses.map((use) => replacing(use, syntax.respell(use.node, name)));
    return () => {
      destination.edit(edits);
      removeImports(syntax, destination, ({ specifier, imported }) => identities.includes(`${specifier} ${imported}`));
      if (syntax.exports(destination).get(name) === name) syntax.removeExports(destination, name);
    };
  }

  /** Last in the file, unless the file needs it earlier as it loads. */
  private insert(code: string, neededFirst: string[]): void {
    const { syntax, destination, name } = this;
    const offsets = [...eagerReferences(syntax, destination)].flatMap(([reference, at]) =>
      reference.name === name ? at : [],
    );
    const first = Math.min(...offsets, syntax.epilogue(destination)?.start ?? Infinity);
    const next = destination.root.children.find(({ end }) => end > first);
    const late = neededFirst.find(
      (other) => (syntax.declarations(destination).get(other)?.statements[0].end ?? 0) > (next?.start ?? Infinity),
    );
    if (late)
      destination.refuse(next, `${name} is needed here as the file loads, but needs ${late}, which comes later`);
    destination.edit([addingBlock(destination, code, syntax.gap, next)]);
  }
}
