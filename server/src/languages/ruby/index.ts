import type { Language } from '../kit/language';
import { staticOf } from '../kit/types';
import { definitionRules } from './definitions';
import { expressionRules } from './expressions';
import { choosePackageMembers, resolve, resolveModule } from './lookup';
import { respellings } from './respellings';
import { translateErb, translateHaml } from './views';

const givesItself = new Set(['dup', 'clone', 'freeze', 'tap', 'itself']);

export const ruby: Language = {
  name: 'ruby',
  ecosystem: { name: 'gem', manifests: ['*.gemspec', 'Gemfile'] },
  dialects: [
    { name: 'ruby', grammar: 'ruby', extensions: ['.rb', '.rake', '.ru'], respellings },
    { name: 'erb', grammar: 'ruby', extensions: ['.erb'], translate: translateErb, respellings },
    { name: 'haml', grammar: 'ruby', extensions: ['.haml'], translate: translateHaml, respellings },
    { name: 'jbuilder', grammar: 'ruby', extensions: ['.jbuilder'], respellings },
  ],
  rules: { ...definitionRules, ...expressionRules },
  typesAreValues: true,
  typesArePackages: true,
  callsSkipVariables: true,
  qualifiedNames: true,
  intrinsics: {
    identity: 'String URI URI.parse .freeze .strip .rstrip .chomp',
    stringify: '.to_s',
    upperCase: '.upcase',
    resolve: 'URI.join',
  },
  standard: { string: 'String' },
  packageOf: () => '',
  resolve,
  resolveModule,
  choosePackageMembers,
  typeOf({ kind, target: callee }, ev) {
    const receiver = kind === 'call' && callee?.kind === 'member' ? callee.target : undefined;
    if (!receiver || !callee) return undefined;
    if (givesItself.has(callee.name)) return ev.typeOf(receiver);
    const type = callee.name === 'class' || callee.name === 'new' ? ev.bound(ev.typeOf(receiver)) : undefined;
    if (type?.is === 'static' && callee.name === 'new') return ev.asInstance(type);
    return type?.is === 'instance' && callee.name === 'class' ? staticOf(type.decl) : undefined;
  },
};
