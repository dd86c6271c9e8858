import type { Decl, Expr } from '../../facts/facts';
import { byEachName, methodOf, receiverOf, sourceCallOf, type Word } from './syntax';
import { TableWriter, type SchemaWriter } from './writer';

/** What one call does to a table. `args` are those that follow the table's name. */
export type Step = (table: TableWriter, args: Expr[], call: Expr) => void;

/** A library whose migrations are code. The keys of its steps are method names, separated by spaces. */
export interface MigrationTool {
  languages: string[];
  /** Its files have this in their text. */
  mark: RegExp;
  /** The table that a call is about, and its other arguments. Undefined if the call is not this tool's. */
  subject(call: Expr): [table: Word | undefined, args: Expr[]] | undefined;
  steps: Record<string, Step>;
  /** Methods of the object that one of those steps hands to its block. */
  blockSteps?: Record<string, Step>;
  /** Whatever else a file says, such as which migration it follows. */
  declare?(writer: SchemaWriter): void;
}

const undoName =
  /^(down|downgrade|rollback|reverse|backwards?)(?![a-z])|^(Down|Rollback)(?![a-z])|_(down|reverse)$|[a-z]Down$/;
/** Code is rarely nested deeper within the function or argument that makes it a down migration. */
const maxLevels = 40;

/** Whether code runs only when its migration is undone. */
export function isUndo(expr: Expr): boolean {
  let owner: Decl | undefined = expr.owner;
  let inner: Expr | undefined = expr;
  for (let level = 0; owner && level < maxLevels; level++) {
    const outer: Expr | undefined = inner?.parent;
    if (outer?.kind === 'keyword' && undoName.test(outer.name)) return true;
    const method = outer ? methodOf(outer) : '';
    if (outer && outer.target !== inner && (method === 'down' || (method === 'RunSQL' && outer.args[1] === inner)))
      return true;
    if (outer) inner = outer;
    else if (undoName.test(owner.name) && owner.kind !== 'class') return true;
    else [inner, owner] = [owner.expr, owner.parent];
  }
  return false;
}

export function migrationReader(tool: MigrationTool): (writer: SchemaWriter) => void {
  const [steps, blockSteps] = [byEachName(tool.steps), byEachName(tool.blockSteps ?? {})];
  return (writer) => {
    if (!tool.mark.test(writer.text)) return;
    tool.declare?.(writer);
    const calls = writer.facts.exprs.filter(({ kind }) => kind === 'call');
    const tables = new Map<Expr | undefined, TableWriter>();
    for (const call of calls) {
      const step = steps.get(methodOf(call));
      const [name, args = []] = (step && tool.subject(call)) ?? [];
      if (!step || !name) continue;
      const table = new TableWriter(writer, name, isUndo(call));
      tables.set(call, table);
      step(table, args, call);
    }
    for (const call of tables.size > 0 ? calls : []) {
      const table = tables.get(sourceCallOf(receiverOf(call)));
      if (table) blockSteps.get(methodOf(call))?.(table, [...call.args], call);
    }
  };
}
