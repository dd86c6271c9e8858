import type { Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { collectionOf, unknown, type Type } from '../../languages/kit/types';
import type { Provider } from './framework';
import { calleeOf } from './libraries';
import { typeOfValue } from './options';

/** What a method gives: its receiver, a row, another query, or a promise of one row, of many, or of a pair that starts so. */
type Result = 'same' | 'row' | 'query' | 'one' | 'many' | 'oneAndMore' | 'manyAndMore';

export interface AsyncQueryTable {
  /** The type of the rows that a call is about, by its receiver or its arguments. */
  rowOf(receiver: Type, call: Expr, ev: Evaluation): Type | undefined;
  /** The names of the methods that give each result, apart by spaces. */
  methods: Partial<Record<Result, string>>;
}

/** Like `queries`, for ORMs whose results are promises of the language's own arrays. */
export function asyncQueries({ rowOf, methods }: AsyncQueryTable): Provider {
  const results = new Map(
    Object.entries(methods).flatMap(([result, names]) => names.split(/\s+/).map((name) => [name, result as Result])),
  );
  return {
    typeOf(call, ev, found) {
      const callee = call.kind === 'call' ? calleeOf(call) : undefined;
      const result = callee && results.get(callee.name);
      if (!result) return undefined;
      const receiver = callee.target ? ev.bound(typeOfValue(callee.target, ev)) : unknown;
      const row = rowOf(receiver, call, ev);
      if (!row) return undefined;
      if (result === 'same' || result === 'row') return result === 'row' ? row : receiver;
      if (result === 'query') return collectionOf(row, found);
      const language = ev.languageOf(call.owner.file);
      const rows = result.startsWith('one') ? row : ev.standard(language, 'Array', [row]);
      return ev.standard(language, 'Promise', [
        result.endsWith('AndMore') ? { is: 'tuple', of: [rows, unknown] } : rows,
      ]);
    },
  };
}
