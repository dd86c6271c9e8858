import { addDecl, addExpr } from '../facts/create';
import { childrenNamed, Flag, lastName, type Decl } from '../facts/facts';
import { CSharpFlag } from '../languages/csharp/flags';
import type { Framework, Provider } from './kit/framework';

const isMarked = ({ decorators }: Decl, attribute: RegExp): boolean =>
  decorators.some((one) => attribute.test(lastName(one)));
const isObservable = (decl: Decl): boolean =>
  decl.kind === 'field' && isMarked(decl, /^ObservableProperty(Attribute)?$/);

const propertyOf = ({ name }: Decl): string =>
  name.replace(/^(m_|_+)/, '').replace(/^./, (first) => first.toUpperCase());
const commandOf = ({ name }: Decl): string => `${name.replace(/^On(?=[^a-z])|Async$/g, '')}Command`;

/** A hidden property whose uses are those of the member that it is generated for. */
function generate(name: string, origin: Decl): void {
  if (!origin.parent || childrenNamed(origin.parent, name).length > 0) return;
  const { at, line } = origin;
  const decl = addDecl(origin.file, 'field', name, Flag.Hidden | Flag.Exported | CSharpFlag.Generated, origin.parent);
  Object.assign(decl, { at, line, start: at, docStart: at, bodyStart: at, end: at, startLine: line, endLine: line });
  decl.type = origin.kind === 'field' ? origin.type : addExpr(decl, 'builtin', 'IRelayCommand', line, at);
}

const generated: Provider = {
  declare(facts) {
    for (const decl of facts.decls.filter(({ decorators }) => decorators.length > 0)) {
      if (isObservable(decl)) generate(propertyOf(decl), decl);
      else if (isMarked(decl, /^(Relay|I)Command(Attribute)?$/)) generate(commandOf(decl), decl);
    }
  },
  /** A property's setter calls its `On...Changing` and `On...Changed`. */
  *edges({ decls }) {
    for (const owner of decls.filter(isObservable)) {
      const site = { name: owner.name, line: owner.line, at: owner.at, owner };
      for (const ending of ['Changing', 'Changed'])
        for (const to of childrenNamed(owner.parent ?? owner, `On${propertyOf(owner)}${ending}`))
          yield { kind: 'calls', site, to };
    }
  },
};

export const mvvmToolkit: Framework = { name: 'mvvm-toolkit', languages: ['csharp'], providers: [generated] };
