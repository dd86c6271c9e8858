import type { Language } from '../kit/language';
import { assignmentRules } from './assignments';
import { definitionRules } from './definitions';
import { manifests, readManifest } from './distributions';
import { expressionRules } from './expressions';
import { hooks } from './hooks';
import { libraries } from './installed';
import { resolveModule } from './modules';
import { isPythonNotebook, translateNotebook } from './notebook';
import { respellings } from './respellings';
import { statementRules } from './statements';

export const python: Language = {
  name: 'python',
  ecosystem: { name: 'pypi', manifests, readManifest, libraries },
  dialects: [
    { name: 'python', grammar: 'python', extensions: ['.py', '.pyi', '.pyw'], respellings },
    {
      name: 'jupyter',
      grammar: 'python',
      extensions: ['.ipynb'],
      accepts: isPythonNotebook,
      translate: translateNotebook,
      respellings,
    },
  ],
  rules: { ...definitionRules, ...assignmentRules, ...statementRules, ...expressionRules },
  hoistsVariables: true,
  separateSignatures: true,
  recordsUses: true,
  typesAreValues: true,
  laterImportWins: true,
  classBodyScope: true,
  assignmentNarrows: true,
  intrinsics: {
    identity: 'str URL .strip .lstrip .rstrip .removeprefix .removesuffix',
    entries: '.items',
    keys: '.keys',
    values: '.values',
    lowerCase: '.lower',
    upperCase: '.upper',
    joinPath: 'path.join posixpath.join os.path.join',
    resolve: 'urljoin parse.urljoin urllib.parse.urljoin',
    record: 'dict',
    wrapper: 'Task',
  },
  standard: {
    string: 'str',
    boolean: 'bool',
    root: 'object',
    list: 'list',
    promise: 'Awaitable',
    iterables: ['Iterable'],
  },
  protocols: { call: '__call__', index: '__getitem__', iterate: ['__iter__', '__next__'] },
  valueFlow: {
    stores: /^(append|appendleft|add|extend|insert|setdefault|update|put)$/,
    reads: /^(get|pop|popleft|values|items|copy|setdefault)$/,
    passes: /^(list|tuple|set|dict|sorted|reversed|iter|next|filter|enumerate|zip|chain|partial|update_wrapper)$/,
  },
  resolveModule,
  ...hooks,
};
