import type { Language } from '../kit/language';
import { withoutConditionals } from './conditionals';
import { declarationRules } from './declarations';
import { expressionRules } from './expressions';
import { nuget } from './projects';
import { translateComponent, translateView } from './razor';
import { respellings } from './respellings';
import { hooks } from './semantics';

const razor = { grammar: 'csharp', prepare: withoutConditionals, respellings };

export const csharp: Language = {
  name: 'csharp',
  ecosystem: nuget,
  dialects: [
    { name: 'csharp', grammar: 'csharp', extensions: ['.cs', '.csx'], prepare: withoutConditionals, respellings },
    { name: 'razor', ...razor, extensions: ['.cshtml'], translate: translateView },
    { name: 'blazor', ...razor, extensions: ['.razor'], translate: translateComponent, namedAfterFile: true },
  ],
  rules: { ...declarationRules, ...expressionRules },
  implicitThis: true,
  classBodyScope: true,
  nestedPackages: true,
  qualifiedNames: true,
  overloads: true,
  staticallyTyped: true,
  functionalInterfaces: true,
  receiverIsArgument: true,
  intrinsics: {
    qualifier: /^System\./,
    identity: 'StringBuilder .Trim .TrimStart .TrimEnd',
    replace: '.Replace',
    stringify: '.ToString',
    format: 'string.Format String.Format',
    concat: '.Append',
    upperCase: '.ToUpper',
    resolve: 'Uri',
    option: 'UriKind',
    each: '.ForEach',
    empty: 'string.Empty String.Empty',
    content: '.Value',
    wrapper: 'Task Lazy',
  },
  standard: {
    string: 'String',
    boolean: 'Boolean',
    root: 'Object',
    list: 'Array',
    promise: 'Task',
    iterables: ['IEnumerable', 'IAsyncEnumerable'],
  },
  protocols: { call: 'Invoke', index: 'this[]' },
  ...hooks,
};
