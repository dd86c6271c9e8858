/** Decides, for each place where the old name is written, whether it changes, stays, or is left in doubt. */
import { Flag, has, isCallable, isClassLike, lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Edge } from '../../graph/model';
import { acceptsCount, callOf } from '../../languages/kit/calls';
import { folderOf } from '../../languages/kit/paths';
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import { instance } from '../../languages/kit/types';
import { recordName } from '../../languages/python/expressions';
import { isKeywordType } from '../../languages/typescript/keyword-types';
import { groupBy } from '../../protocol/group-by';
import type { Codebase } from '../../resolve/codebase';
import { isCommonWord } from '../../lookup/common-word';
import { isTestPath } from '../../workspace/file-roles';
import type { Drafts } from '../drafts';
import { isExportedName } from '../go/names';
import { localAt } from '../locals';
import { lineage } from '../syntax';
import { isAttributeName, isComponentFile } from './attributes';
import { subjectOf } from './counterparts';
import { heldBy } from './held-types';
import { isKey, placeOf } from './family';
import { declsOf, isAlias, isMember, isOwn, methodAround, type NameIndex } from './name-index';
import { mayBeOfType, mayHoldValueOf } from './structural';

/**
 * `key` and `value` are the halves of a shorthand. `unproved` code may well mean the symbol, and would then break; a
 * `mention` is less likely to, or is only text.
 */
export type Verdict = 'rename' | 'key' | 'value' | 'other' | 'unproved' | 'mention';

/** How much of a line is looked at on either side of a name. */
const reach = 200;
const ownName = /(?:type\(self\)|__class__|\bcls)\.__(?:qual)?name__|\bthis\.constructor\.name\b/;
const testTitle = /^\s*(?:describe|it|test)(?:\.\w+)?\(["'`][^"'`]*$/;

export class Occurrences {
  private readonly parts: Map<string, (Decl | Expr)[]>;
  private readonly facts: Map<string, FileFacts>;
  private readonly members: Decl[];
  private readonly edges: Map<string, Edge[]>;

  constructor(
    private readonly codebase: Codebase,
    private readonly index: NameIndex,
    private readonly drafts: Drafts,
    private readonly family: ReadonlySet<Decl>,
    uses: Edge[],
  ) {
    this.parts = groupBy([...index.decls, ...index.sites], placeOf);
    this.facts = new Map(index.files.map((facts) => [facts.path, facts]));
    this.members = [...family].filter(isMember);
    this.edges = groupBy(uses, ({ file }) => file.key);
  }

  verdictAt(key: string, text: string, at: number): Verdict {
    return this.mayBeProp(key, text, at) ? 'unproved' : this.ofWord(key, text, at);
  }

  /** The attributes of a component's tag are not resolved to its props. */
  private mayBeProp(key: string, text: string, at: number): boolean {
    const isShown = ({ file: { path } }: Decl): boolean =>
      path !== key && isComponentFile(path) && text.includes(path.replace(/^.*\/|\.\w+$/g, ''));
    const props = [...this.family].filter((decl) => isMember(decl) || has(decl, Flag.Exported));
    return isComponentFile(key) && props.some(isShown) && isAttributeName(text, at);
  }

  private ofWord(key: string, text: string, at: number): Verdict {
    const start = Math.max(0, at - reach);
    const before = text.slice(start, at).replace(/^[^]*\n/, '');
    const [after] = text.slice(at + this.index.name.length, at + reach).split('\n', 1);
    const isQuoted = /["'`]$/.test(before) && after.startsWith(before.slice(-1));
    const quotedKeys = isQuoted ? this.parts.get(`${key}:${at - 1}`)?.filter((part) => 'file' in part) : undefined;
    const parts = this.parts.get(`${key}:${at}`) ?? quotedKeys;
    // A framework's edge may start at the string that ends in the name.
    const isLinked = this.edges
      .get(key)
      ?.some(
        (edge) =>
          edge.at === at ||
          (edge.framework && edge.at < at && /^["'][\w.:]*$/.test(text.slice(edge.at, at)) && /^["']/.test(after)),
      );
    if (parts?.length) return this.ofParts(key, at, parts, isLinked === true);
    if (isLinked) return 'rename';
    const facts = this.facts.get(key);
    const file = this.codebase.graph.file(key);
    const sites = file ? this.codebase.graph.edgesAt(file, at) : [];
    if (sites.some(({ to }) => to >= 0)) return 'other';
    if (!facts || !this.drafts.isSource(key))
      return (facts && this.isUnproved(key, at)) || this.isQualified(before, after) ? 'unproved' : 'mention';
    const { root, comments } = this.drafts.get(key).tree;
    if (comments.some((comment) => comment.start <= at && at < comment.end))
      return this.inProse(key, at, before, after);
    const node = nodeAt(root, at);
    if (node.start === at && node.text === this.index.name && /identifier/.test(node.type))
      return this.ofToken(facts, node);
    if (testTitle.test(before)) return 'mention';
    if (isQuoted && node.end - node.start <= this.index.name.length + 2) return this.inString(facts, node, at, before);
    if (this.isQualified(before, after) && /["'][\w.:]*$/.test(before)) return 'unproved';
    if (this.index.language.name === 'rust' && /\{$/.test(before) && /^[}:]/.test(after)) return 'unproved';
    if (/preproc_arg|ERROR/.test(node.type)) return 'unproved';
    // A doctest runs with the names of its module.
    if (/^\s*(?:>>>|\.\.\.) /.test(before)) {
      if (before.endsWith('.')) return this.members.length > 0 ? 'unproved' : 'mention';
      if (this.hasAny(declsOf(this.index.ev.lookUp(this.index.name, facts.decls[0], 'any')))) return 'rename';
      return this.members.length > 0 ? 'mention' : 'unproved';
    }
    // Code in a string may be run, as by a template engine.
    const isDocstring = node.parent?.parent?.type === 'expression_statement';
    const isCode =
      this.members.length > 0 && /[\w)}]\.$/.test(before) && (after.startsWith('(') || !isCommonWord(this.index.name));
    const isCall = after.startsWith('(') && this.isQualified(before, '');
    if ((isCode || isCall) && this.index.rules.dynamic && /string/.test(node.type) && !isDocstring) return 'unproved';
    // The closing tag of a component, in a template.
    if (before.endsWith('</') && this.edges.get(key)?.some(({ renders }) => renders)) return 'rename';
    return this.inProse(key, at, before, after);
  }

  private isMeant = (part: Decl | Expr): boolean => {
    if ('file' in part && !isAlias(part)) return this.family.has(part);
    return this.hasAny('file' in part ? declsOf(this.index.ev.importedBy(part)) : this.index.meaningOf(part));
  };

  private hasAny(decls: Decl[]): boolean {
    return decls.some((decl) => this.family.has(decl));
  }

  private ofParts(key: string, at: number, parts: (Decl | Expr)[], isLinked: boolean): Verdict {
    const meant = parts.filter(this.isMeant);
    const [keys, values] = [parts.filter(isKey), parts.filter((part) => !isKey(part))];
    const isShorthand =
      this.index.rules.shorthand &&
      keys.length > 0 &&
      values.some(({ kind }) => /^(?:name|variable|constant|parameter)$/.test(kind));
    if (meant.length > 0) {
      if (!isShorthand) return 'rename';
      return meant.every(isKey) ? 'key' : meant.some(isKey) ? 'rename' : 'value';
    }
    const isOpen = (part: Decl | Expr): boolean => !('file' in part) && this.index.meaningOf(part).length === 0;
    // Installed libraries and frameworks prove some sites that the workspace's own code does not.
    if (isLinked && (keys.length > 0 && isShorthand ? keys : parts).every(isOpen))
      return isShorthand ? 'key' : 'rename';
    // The field of a Rust pattern is not a site.
    if (this.isPatternField(key, at, parts)) return 'key';
    const verdicts = parts.map((part) => this.ofUnbound(key, part, isLinked));
    return verdicts.includes('unproved') ? 'unproved' : verdicts.includes('mention') ? 'mention' : 'other';
  }

  private ofUnbound(key: string, part: Decl | Expr, isLinked: boolean): Verdict {
    const { index, members } = this;
    if (index.settledMeaningOf(part).length > 0) return 'other';
    if ('file' in part) {
      const object = part.parent?.kind === 'object' && part.parent.expr ? part.parent : undefined;
      const visible = members.filter(
        (member) => member.file.path === key || !has(member, Flag.Private) || isTestPath(key),
      );
      if (!object || !visible.some((member) => mayBeOfType(index, object, member))) return 'other';
      const typed = members.filter(({ type }) => type);
      if (!(typed.length > 0 ? typed : members).some((member) => mayHoldValueOf(index, member, part))) return 'other';
      // A test's helper may build what is expected, or what stands in for the real thing.
      const maker = object.expr?.holder;
      if (maker && isCallable(maker.kind) && isTestPath(key) && !this.isDeclaredOutsideTests(object)) return 'unproved';
      // A module's whole export, such as a plug-in, may be loaded by its path and used as any type.
      const before = this.codebase.readText(key)?.slice(Math.max(0, object.start - 30), object.start) ?? '';
      const isWholeExport = /\b(?:module\.exports\s*=|export default)\s*$/.test(before);
      return this.isUnproved(key, part.at) || isLinked || isWholeExport || this.isHandedIn(object)
        ? 'unproved'
        : 'mention';
    }
    if (part.kind === 'keyword') return this.ofKeyword(part);
    if (!this.isUnproved(key, part.at)) return 'other';
    // The doubt at a shorthand is about its key.
    if (part.kind === 'name' && part.decl && has(part.decl, Flag.Local)) return 'other';
    if (this.isDefaultOfModule(key, part) || this.isKeywordOfLibrary(part)) return 'other';
    const isBare = part.kind === 'name' || part.use === 'import';
    const call = callOf(part);
    const candidates = [...this.family].filter((decl) => {
      if (decl.kind === 'parameter' || (isMember(decl) ? isBare && !index.language.implicitThis : !isBare))
        return false;
      if (isBare && index.rules.assignsByShape && decl.file.path !== key && isInFunction(decl)) return false;
      if (call && isCallable(decl.kind) && !has(decl, Flag.Getter) && !index.rules.dynamic && !acceptsCount(decl, call))
        return false;
      if (index.language.callsSkipVariables && call && !isCallable(decl.kind) && part.use === 'call') return false;
      if (index.language.embeds) return isExportedName(decl.name) || folderOf(decl.file.path) === folderOf(key);
      // A long union of declared types is cut short, and its other members are most likely declared beside the known ones.
      const known = index.rules.assignsByShape ? index.meaningOf(part).filter(isOwn) : [];
      if (known.length > 1 && known.every(({ file }) => file !== decl.file)) return false;
      const isOpen = index.rules.dynamic && (!index.rules.assignsByShape || isTestPath(key));
      return decl.file.path === key || !has(decl, Flag.Private) || isOpen;
    });
    const { graph, program } = this.codebase;
    const canReach = ({ file }: Decl): boolean => {
      const [a, b] = [graph.file(key), graph.file(file.path)];
      return !a || !b || program.packages.canShareProgram(a, b);
    };
    return candidates.some(canReach) ? 'unproved' : 'mention';
  }

  /** As in `(await import(path)).default`, which is an export whichever module is loaded. */
  private isDefaultOfModule(key: string, { name, target }: Expr): boolean {
    const loader = name === 'default' && target?.kind === 'await' ? target.target?.target : undefined;
    return (
      loader !== undefined && /^import\s*\(/.test(this.codebase.readText(key)?.slice(loader.at, loader.at + 20) ?? '')
    );
  }

  /** As in `Popen(env=…)`: what a library's class makes is none of the workspace's, whatever it is handed. */
  private isKeywordOfLibrary({ target }: Expr): boolean {
    const maker = target?.kind === 'special' && target.name === recordName ? target.target?.target : undefined;
    const type = maker && this.index.ev.typeOf(maker);
    return type?.is === 'external' && !type.open;
  }

  /** A keyword argument that fills none of the family, as far as is known. */
  private ofKeyword(part: Expr): Verdict {
    const { index } = this;
    if (!index.rules.dynamic || index.meaningOf(part).length > 0) return 'other';
    const callee = part.parent?.target;
    const called = declsOf(callee && index.ev.resolve(callee));
    const gatherers = called
      .flatMap((one) => (isClassLike(one.kind) ? index.membersOf(instance(one), '__init__') : one))
      .filter((one) => isOwn(one) && one.children.some((child) => has(child, Flag.Rest) && has(child, Flag.Keyword)));
    if (this.members.length > 0 && gatherers.some((one) => this.maySetMember(one))) return 'unproved';
    const filled = [...this.family].filter(({ kind, type }) => kind === 'parameter' || (kind === 'field' && type));
    if (filled.length === 0) return 'other';
    // A function with `**kwargs` may pass it on.
    const mayFill = ({ kind, parent }: Decl): boolean =>
      parent?.name === lastName(callee) || (kind === 'parameter' && gatherers.length > 0);
    return filled.some(mayFill) ? 'unproved' : 'mention';
  }

  /** Whether a function sets fields by their names, on a value that may have one of the family. */
  private maySetMember({ file, start, end }: Decl): boolean {
    const { index } = this;
    const uses = file.exprs.filter(({ name, at }) => /^(?:setattr|__dict__)$/.test(name) && start <= at && at < end);
    return uses.some((use) => {
      const types = heldBy(index.ev, use.name === 'setattr' ? callOf(use)?.args.at(0) : use.target);
      return !types || this.hasAny(types.flatMap((type) => [...index.membersOf(type), ...index.belowType(type)]));
    });
  }

  private isDeclaredOutsideTests({ expr }: Decl): boolean {
    const declared = expr ? this.index.membersOf(this.index.ev.expectedType(expr)) : [];
    return declared.some(({ file }) => !isTestPath(file.path));
  }

  /** An argument of the workspace's own function, where the type that it takes was not worked out. */
  private isHandedIn({ expr }: Decl): boolean {
    const { index } = this;
    const callee = expr?.parent?.kind === 'call' ? expr.parent.target : undefined;
    if (!expr || !callee || index.membersOf(index.ev.expectedType(expr)).length > 0) return false;
    return declsOf(index.ev.resolve(callee)).some(isOwn);
  }

  private isUnproved(key: string, at: number): boolean {
    const { graph } = this.codebase;
    const file = graph.file(key);
    return (
      file !== undefined && graph.edgesAt(file, at).some(({ to, confidence }) => to < 0 && confidence === 'possible')
    );
  }

  private isPatternField(key: string, at: number, parts: (Decl | Expr)[]): boolean {
    const isCandidate =
      this.index.language.name === 'rust' && this.members.length > 0 && parts.every((one) => 'file' in one);
    const node = isCandidate ? nodeAt(this.drafts.get(key).root, at) : undefined;
    return (
      node?.type === 'shorthand_field_identifier' && this.ofPattern(this.facts.get(key) as FileFacts, node) === 'rename'
    );
  }

  private ofPattern(facts: FileFacts, node: SyntaxNode): Verdict {
    const type = node.parent?.parent?.child('type');
    const named = type && facts.exprs.findLast(({ at, use }) => use !== 'none' && type.start <= at && at < type.end);
    const owners = declsOf(named && this.index.ev.resolve(named));
    if (owners.length === 0) return 'unproved';
    return this.members.some(({ parent }) => owners.includes(parent as Decl)) ? 'rename' : 'other';
  }

  /** An identifier that the facts have no site for. */
  private ofToken(facts: FileFacts, node: SyntaxNode): Verdict {
    const { index, family } = this;
    const around = lineage(node);
    if (node.parent?.type === 'field_pattern') return this.ofPattern(facts, node);
    const closed = around.find(({ type }) => type === 'jsx_closing_element');
    const opening = closed?.parent?.first?.child('name');
    if (closed && opening) {
      const at = opening.start + node.start - (closed.child('name')?.start ?? 0);
      return this.parts.get(`${facts.path}:${at}`)?.some(this.isMeant) ? 'rename' : 'other';
    }
    const exported = index.decls.find((decl) => decl.file === facts && isAlias(decl) && decl.line === node.line);
    if (exported) return this.isMeant(exported) ? 'rename' : 'other';
    if (
      /label|package|^(?:import|dotted_name|scoped_identifier|module_)/.test(`${node.parent?.type}`) ||
      /^(?:label|statement|package)_/.test(node.type)
    )
      return 'other';
    const isSelected =
      /^(?:property|field)_identifier$/.test(node.type) || node.field === 'attribute' || node.field === 'field';
    if (isSelected) return this.members.length > 0 ? 'unproved' : 'other';
    const local = localAt(node, index.name);
    if (local && !isAlias(local)) {
      const isSame = ({ file, at }: Decl): boolean => file === facts && at === local.at;
      return [...family].some(isSame) ? 'rename' : 'other';
    }
    const owner =
      facts.decls.findLast(({ start, end, kind }) => start <= node.start && node.end <= end && kind !== 'parameter') ??
      facts.decls[0];
    // A type such as `bigint` may share its name with a function.
    if (node.type === 'type_identifier' && index.rules.assignsByShape && isKeywordType(node.text)) return 'other';
    const found = declsOf(index.ev.lookUp(index.name, owner, 'any'));
    return this.hasAny(found) ? 'rename' : found.length > 0 ? 'other' : 'mention';
  }

  /** A string that is the name and nothing else. */
  private inString(facts: FileFacts, node: SyntaxNode, at: number, before: string): Verdict {
    const { index, members } = this;
    const { ev, rules, name } = index;
    const statement = lineage(node).find(({ type }) => type === 'expression_statement' || /assignment$/.test(type));
    if (/^__all__\b/.test(statement?.text ?? ''))
      return this.hasAny(declsOf(ev.lookUp(name, facts.decls[0], 'any'))) ? 'rename' : 'other';
    if (/^__(?:slots|match_args)__\b/.test(statement?.text ?? '')) {
      const type = facts.decls.findLast(({ kind, start, end }) => kind === 'class' && start <= at && at < end);
      return type && this.hasAny(index.ancestryOf(type).flatMap((one) => [...ev.ownMembers(one, name)]))
        ? 'rename'
        : 'other';
    }
    const string = facts.exprs.find(
      (expr) => expr.kind === 'string' && expr.name === name && Math.abs(expr.at - at) <= 1,
    );
    let user = string?.parent;
    while (user?.kind === 'union') user = user.parent;
    const isReflective = user && rules.reflection?.test(user.kind === 'operator' ? user.name : lastName(user.target));
    const object = isReflective ? user?.args.find((one) => one !== string) : undefined;
    if (object) {
      const found = index.membersOf(user?.kind === 'apply' ? ev.typeNamedBy(object) : ev.typeOf(object));
      if (found.length > 0) return this.hasAny(found) ? 'rename' : 'other';
      return members.length > 0 ? 'unproved' : 'mention';
    }
    if (user?.kind === 'call' && lastName(user.target) === 'toHaveProperty' && user.args[0] === string) {
      const found = index.membersOfAll(heldBy(ev, subjectOf(user)));
      if (found.length > 0) return this.hasAny(found) ? 'rename' : 'other';
    }
    const written = lineage(node).find(({ type }) => type === 'lookup_type')?.first;
    const lookup = written?.type === 'generic_type' ? written.child('name') : written;
    const indexed =
      lookup &&
      facts.exprs.findLast(({ at: start, use }) => use === 'type' && lookup.start <= start && start < lookup.end);
    if (lookup) {
      const found = indexed && lookup.type !== 'lookup_type' ? index.membersOf(ev.typeNamedBy(indexed)) : [];
      return this.hasAny(found) ? 'rename' : found.length === 0 && members.length > 0 ? 'unproved' : 'other';
    }
    if (
      members.length > 0 &&
      node.parent &&
      /^\s*in\b/.test(this.drafts.get(facts.path).text.slice(at + name.length + 1, at + reach)) &&
      rules.shorthand
    )
      return 'unproved';
    const isLookedUp = /(?:MethodSource|ByName|get(?:Declared)?(?:Method|Field)|attrgetter|methodcaller)\(\s*.$/.test(
      before,
    );
    if (isLookedUp) return 'unproved';
    const isCompared = members.length === 0 && /\.(?:constructor\.name|__name__)\b/.test(before);
    if (isCompared || this.readsOwnName()) return 'unproved';
    if (isLabel(user, name) || this.isKeyOfData(facts, string)) return 'mention';
    // Without a compiler, code often reaches a member through a table of names.
    const isDynamic = index.rules.dynamic && members.some(({ parent }) => parent?.kind !== 'enum');
    const isListed = /^(?:literal|tuple)$/.test(user?.kind ?? '') || index.language.name === 'python';
    const isAtHome =
      (isListed || /\bthis\[[A-Za-z]|\w\[[A-Za-z]\w*\]\(/.test(this.drafts.get(facts.path).text)) &&
      [...this.family].some(({ file }) => file === facts);
    const isLikely = isDynamic
      ? !isCommonWord(name) || isAtHome
      : isAtHome && index.language.name === 'python' && user?.kind === 'literal';
    return isLikely ? 'unproved' : 'mention';
  }

  /** In Python a dictionary's key is no attribute, unless something turns the one into the other. */
  private isKeyOfData(facts: FileFacts, string: Expr | undefined): boolean {
    const { index, members } = this;
    const user = string?.parent;
    if (index.language.name !== 'python' || !user || user.args[0] !== string) return false;
    const isLookup = user.kind === 'call' && /^(?:get|pop|setdefault)$/.test(lastName(user.target));
    const table = isLookup ? user.target?.target : user.kind === 'index' ? user.target : undefined;
    // The fields in a class's body are what dataclasses and serialisers turn into keys.
    if (!table || members.length === 0 || !members.every((one) => one.kind === 'field' && methodAround(one)))
      return false;
    const types = members.flatMap(({ parent }) => index.ancestryOf(parent as Decl)).filter(isOwn);
    const files = new Set([facts, ...types.map(({ file }) => file)]);
    return (
      index.ev.argumentsAs(index.ev.typeOf(table), 'dict') !== undefined &&
      [...files].every(({ exprs }) => !exprs.some(({ name }) => /^(?:__dict__|vars|setattr)$/.test(name)))
    );
  }

  /** Whether it is a class that turns its name into data, so that a string may have to match it. */
  private readsOwnName(): boolean {
    const types = [...this.family]
      .filter(({ kind }) => kind === 'class')
      .flatMap((type) => this.index.ancestryOf(type));
    return types
      .filter(isOwn)
      .some(({ file, start, end }) => ownName.test(this.codebase.readText(file.path)?.slice(start, end) ?? ''));
  }

  /** Such as `jobs.nightly` in a configuration file, or `shop.jobs:nightly` in a string. */
  private isQualified(before: string, after: string): boolean {
    const holder = /(\w+)(?:[.:#]|::)$/.exec(before)?.[1];
    if (holder === undefined || /^[`(]|^\.(?:py|[jt]sx?|java|go)\b/.test(after) || /`~?[\w.]*$/.test(before))
      return false;
    return [...this.family].some((decl) => {
      const { path, namespace } = decl.file;
      const homes = [
        namespace.split('.').at(-1),
        ...path
          .replace(/\.\w+$/, '')
          .split('/')
          .slice(-2),
      ];
      return isMember(decl) ? decl.parent?.name === holder : homes.includes(holder);
    });
  }

  /** A comment changes where it can mean nothing else: in a link, or as the first word of the symbol's own. */
  private inProse(key: string, at: number, before: string, after: string): Verdict {
    const { index, family } = this;
    const isOwnComment = [...family].some(
      ({ file, docStart, start }) => file.path === key && docStart <= at && at < start,
    );
    if (isOwnComment && index.language.embeds && /^\s*\/\/ (?:An? |The )?$/.test(before)) return 'rename';
    const [opens, closes] = index.rules.docLink ?? [];
    if (!opens?.test(before) || !closes?.test(after)) return 'mention';
    const holder = /(\w+)(?:[.#]|::)$/.exec(before)?.[1];
    const isOnlyOne = index.decls.every((decl) => family.has(decl) || isAlias(decl) || has(decl, Flag.Local));
    const isSure = holder
      ? this.isQualified(`${holder}.`, '')
      : isOnlyOne && (this.edges.has(key) || [...family].some(({ file }) => file.path === key));
    return isSure ? 'rename' : 'mention';
  }
}

const isInFunction = ({ parent }: Decl): boolean => parent !== undefined && isCallable(parent.kind);

/** One of a test's parameters, or a plain word that a value is compared with. */
function isLabel(user: Expr | undefined, name: string): boolean {
  const call = user?.parent;
  if (call && lastName(call.target) === 'parametrize') return call.args[0] === user;
  return user?.kind === 'operator' && /^[=!]==?$/.test(user.name) && isCommonWord(name);
}

function nodeAt(root: SyntaxNode, at: number): SyntaxNode {
  const child = root.children.find(({ start, end }) => start <= at && at < end);
  return child ? nodeAt(child, at) : root;
}
