import { childrenNamed, Flag, type FileFacts } from '../../facts/facts';
import type { Project } from '../kit/evaluation';
import type { Language } from '../kit/language';
import { baseNameOf, folderOf, foldersUp, inOneRepo, joinKey } from '../kit/paths';
import type { Rule } from '../kit/reader';
import { external, resolvedToDecls, resolvedToType, staticOf, unknown, type Type } from '../kit/types';
import { respellings } from './respellings';

/** Commands that run the one named after them. */
const runners = new Set(['trap', 'run', 'time', 'exec']);

/** Programs are named in lower case, with hyphens if anything. */
const isFunctionName = /_|::|[a-z][A-Z]/;

const readCommand: Rule = (node, reader) => {
  const [name, args] = [node.child('name')?.first, node.childrenIn('argument')];
  for (const child of node.children) reader.visit(child);
  if (name?.type !== 'word') return;
  if (name.text === 'source' || name.text === '.') {
    // What comes before the last expansion is a folder that only the shell knows.
    const path = args[0]?.text.replace(/["']/g, '').replace(/^.*(\$\w+|[)}`])\//s, '');
    if (path) reader.import('*', node, reader.module(args[0], path));
  } else reader.call(node, reader.name(name), []);
  if (runners.has(name.text) && args[0]?.type === 'word' && !args[0].text.startsWith('-'))
    reader.call(node, reader.name(args[0]), []);
};

function resolveModule(specifier: string, from: FileFacts, project: Project): Type {
  const beside = foldersUp(folderOf(from.path))
    .map((folder) => joinKey(folder, specifier))
    .find((key) => project.hasFile(key));
  const ending = `/${specifier.replace(/^[./]+/, '')}`;
  const elsewhere = project
    .filesNamed(baseNameOf(specifier))
    .filter((key) => inOneRepo(key, from.path) && key.endsWith(ending));
  const facts = project.facts(beside ?? (elsewhere.length === 1 ? elsewhere[0] : ''));
  return facts ? staticOf(facts.decls[0]) : unknown;
}

export const bash: Language = {
  name: 'bash',
  contractsByEdges: true,
  dialects: [{ name: 'bash', grammar: 'bash', extensions: ['.sh', '.bash'], respellings }],
  rules: {
    function_definition: (node, reader) => {
      const body = node.child('body');
      // A function is global wherever it is defined.
      const decl = reader.declare('function', node.child('name'), node, {
        body,
        flags: Flag.Exported,
        memberOf: reader.facts.decls[0],
      });
      reader.within(decl, () => reader.visit(body));
    },
    command: readCommand,
    variable_assignment: (node, reader) => {
      const name = node.child('name');
      reader.visit(name?.child('index'));
      reader.visit(node.child('value'));
      if (name?.type !== 'variable_name' || !/^[A-Z]/.test(name.text) || node.parent?.type === 'command') return;
      const isNew = !reader.owner.parent && childrenNamed(reader.owner, name.text).length === 0;
      if (isNew || node.parent?.hasToken('local')) reader.declare('variable', name, node);
      else reader.mark(reader.name(name), 'write');
    },
    variable_name: (node, reader) => (/^[A-Z]/.test(node.text) ? reader.name(node) : undefined),
  },
  callsSkipVariables: true,
  laterImportWins: true,
  standard: { string: 'string' },
  resolveModule,
  missingName({ name, use, owner: { file } }, ev) {
    const namesakes = ev.symbolsNamed(bash, name).filter(({ key }) => inOneRepo(key, file.path));
    if (namesakes.length === 0) return resolvedToType(external(`#${name}`));
    // A plain word is more likely a program, which some test replaces with a function.
    const decl =
      use === 'call' && namesakes.length === 1 && isFunctionName.test(name) ? namesakes[0].load() : undefined;
    ev.markInferred();
    return (decl && resolvedToDecls([decl])) ?? resolvedToType(unknown);
  },
};
