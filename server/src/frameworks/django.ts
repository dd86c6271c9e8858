import { lastName, type Expr } from '../facts/facts';
import type { Framework } from './kit/framework';
import { messages } from './kit/messages';

const itemsOf = (expr: Expr | undefined): readonly Expr[] =>
  !expr ? [] : expr.kind === 'literal' || expr.kind === 'tuple' ? expr.args : [expr];

const signals = messages({
  registry: 'signal',
  selectedBy: 'object',
  *handlers({ decls, exprs }) {
    for (const decl of decls)
      for (const decorator of decl.decorators)
        if (lastName(decorator) === 'receiver') for (const signal of itemsOf(decorator.args[0])) yield [signal, decl];
    for (const { kind, target, args } of exprs)
      if (kind === 'call' && target?.name === 'connect' && target.target && /^(name|member)$/.test(args[0]?.kind))
        yield [target.target, args[0]];
  },
  sent: ({ target }) => (/^a?send(_robust)?$/.test(target?.name ?? '') ? target?.target : undefined),
});

export const django: Framework = { name: 'django', languages: ['python'], providers: [signals] };
