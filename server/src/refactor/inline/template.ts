import type { SyntaxNode } from '../../languages/kit/syntax-node';
import type { Draft } from '../drafts';
import type { Edit } from '../plan';
import type { Reference, Span } from '../syntax';

export interface Parameter {
  name: string;
  type?: SyntaxNode;
  fallback?: SyntaxNode;
  /** It may be left out though it has no default. */
  isOptional?: boolean;
  uses: SyntaxNode[];
}

/** The declaration that is inlined. */
export interface Template {
  /** What goes once no use is left. */
  statement: SyntaxNode;
  expression: SyntaxNode;
  /** The declared type of the constant or of the function's result. */
  type?: SyntaxNode;
  /** Both are absent for a constant. */
  callable?: SyntaxNode;
  parameters?: Parameter[];
  /** Its parameters cannot be replaced by text, so each call becomes a call of a function literal. */
  isOpaque?: boolean;
}

export interface Call {
  node: SyntaxNode;
  /** In the order of evaluation. Undefined if they cannot be matched to parameters one by one. */
  args: { node: SyntaxNode; keyword?: string }[] | undefined;
}

/** Code, and how tightly its outermost operator binds. */
export interface Piece {
  text: string;
  precedence: number;
}

export const tightest = 100;
export const parenthesised = ({ text }: Piece, isNeeded: boolean): string => (isNeeded ? `(${text})` : text);

/** Levels of operators, loosest first, as precedences from `lowest` up. */
export const operatorLevels = (lowest: number, levels: string[]): Map<string, number> =>
  new Map(levels.flatMap((level, i) => level.split(' ').map((operator) => [operator, lowest + i] as const)));

/** A node of the template's file as it must be written at the site. */
export type Spell = (node: SyntaxNode) => string;

/** One language's expressions. */
export interface Expressions {
  template(origin: Draft, name: string): Template;
  /** Called with each file before its uses are replaced. */
  enter?(draft: Draft): void;
  /** The call that invokes this use. */
  callOf(use: SyntaxNode): Call | undefined;
  /** Whether an expression can stand where this name does. */
  takesExpression(use: SyntaxNode): boolean;
  precedenceOf(node: SyntaxNode): number;
  /** `piece` as it must be written in place of `slot`, with parentheses where they are needed. Undefined if it cannot stand there. */
  fitted(piece: Piece, slot: SyntaxNode): string | undefined;
  isLiteral(node: SyntaxNode): boolean;
  /** Whether a name has the same value whenever it is read. */
  isFixed(draft: Draft, name: SyntaxNode): boolean;
  hasEffect(node: SyntaxNode): boolean;
  /** Whether this child of its parent is evaluated only sometimes, later or repeatedly. */
  isDeferred(child: SyntaxNode): boolean;
  namesIn(root: SyntaxNode): SyntaxNode[];
  localAt(at: SyntaxNode, name: string): Span | undefined;
  /** An argument with the parameter's type where that matters. Undefined if it needs a variable of its own. */
  passed(
    argument: Piece & { node?: SyntaxNode },
    parameter: Parameter,
    use: SyntaxNode | undefined,
    spell: Spell,
  ): Piece | undefined;
  /** The expression with the declared type where that matters. */
  returned(piece: Piece, template: Template, slot: SyntaxNode, spell: Spell, isLiteral: boolean): Piece;
  /** A function literal with the template's signature and this body. */
  literal(template: Template, body: string, spell: Spell): string;
  /** The statement that evaluates this call before anything else, and can have others put before it. */
  statementLedBy(call: SyntaxNode): SyntaxNode | undefined;
  variable(draft: Draft, name: string, parameter: Parameter, value: string, spell: Spell): string;
  /** Whether a default may take the place of this argument. */
  mayCountAsMissing?(argument: SyntaxNode): boolean;
  /** What a parameter that is left out holds. */
  readonly absent: string;
}

/** How the names of one language reach across files. */
export interface Links {
  /** The files that may use the declaration. */
  audience(): Draft[];
  usesIn(draft: Draft): (Span & { node: SyntaxNode; isType?: boolean })[];
  references(draft: Draft): Reference[];
  borrow(reference: Reference, into: Draft, site: SyntaxNode, isHidden: (name: string) => boolean): Edit[];
  /** Writes the imports that borrowing has asked for. */
  settle(): void;
  /** Why the declaration must stay though no use is left. */
  hiddenUse(audience: Draft[]): string | undefined;
  /** Removes what imports and exports the declaration. */
  forget(audience: Draft[]): void;
  /** Clears away unused imports, and refuses a cycle. */
  finish(): void;
}
