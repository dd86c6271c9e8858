import { parameter, repeated, type Verb } from './tool-verb';

const budget = parameter('--budget <tokens>', 'budget', 'the most tokens to print', 'number');
const limit = parameter('--limit <n>', 'limit', 'the most results', 'number');
const depth = parameter('--depth <n>', 'depth', 'how many hops to follow', 'number');
const symbol = parameter('<symbol>', 'symbol', 'an id, a name, Type.member or path:line', 'symbol');
const under = parameter('--path <path>', 'path', 'only at or under this path', 'path');
const repo = parameter('--repo <name>', 'repo', 'only this repository');
const base = parameter('--base <revision>', 'base', 'only what changed since this git revision');
const apply = parameter('--apply', 'apply', 'write the files instead of printing a preview');
const symbols = repeated(parameter('--symbol <symbol>', 'symbols', 'a symbol that matters', 'symbol'));
const paths = repeated(parameter('--path <path>', 'paths', 'a file or folder that matters', 'path'));
const optionalTask = parameter('[task...]', 'task', 'the task in words, or - for standard input', 'words');

export const queryVerbs: Verb[] = [
  {
    name: 'search',
    help: 'find symbols by name or description',
    tool: 'search_symbols',
    parameters: [
      parameter('<query...>', 'query', 'a name, part of one, or what it does', 'words'),
      parameter('--kind <kind>', 'kind', 'only this kind, such as function or class'),
      ...[repo, under, limit, budget],
    ],
  },
  {
    name: 'context',
    help: 'gather the code, rules and memories that a task needs',
    tool: 'smart_context',
    parameters: [{ ...optionalTask, usage: '<task...>' }, symbols, paths, budget],
  },
  {
    name: 'source',
    help: "print the source of symbols, or a file's outline",
    tool: 'get_symbol_source',
    parameters: [
      parameter('<symbols...>', 'symbols', 'names, ids, files, path:line or path:from-to', 'symbol'),
      parameter('--signatures', 'compress_bodies', 'leave out the bodies'),
      parameter('--no-signatures', 'compress_bodies', 'print a whole file instead of its outline'),
      budget,
    ],
  },
  {
    name: 'usages',
    help: 'list every use of a symbol',
    tool: 'find_usages',
    parameters: [
      symbol,
      repeated(parameter('--kind <kind>', 'kinds', 'only this kind of use, such as calls or implements')),
      ...[under, budget],
    ],
  },
  {
    name: 'callers',
    help: 'list the calls of a symbol',
    tool: 'get_callers',
    parameters: [symbol, depth, under, budget],
  },
  {
    name: 'chain',
    help: 'print the call tree of a symbol, or its path to another',
    tool: 'get_call_chain',
    parameters: [
      symbol,
      parameter('[to]', 'to', 'the symbol to reach', 'symbol'),
      parameter('--to <symbol>', 'to', 'the same as the second argument', 'symbol'),
      parameter('--direction <way>', 'direction', 'down (the default), up or both'),
      ...[depth, budget],
    ],
  },
  {
    name: 'impact',
    help: 'show what a change affects; by default, the uncommitted one',
    tool: 'change_impact',
    parameters: [parameter('[symbols...]', 'symbols', 'symbols that are to change', 'symbol'), base, depth, budget],
  },
  {
    name: 'unused',
    help: 'list the symbols, files, routes and columns that nothing reaches',
    tool: 'find_unused',
    parameters: [under, repo, budget],
  },
  {
    name: 'map',
    help: 'print an overview of the repositories',
    tool: 'repo_map',
    parameters: [parameter('[focus...]', 'focus', 'a topic, symbol or path', 'words'), under, budget],
  },
  {
    name: 'move',
    help: 'move a symbol to another file and update its uses',
    tool: 'move_symbol',
    parameters: [symbol, parameter('<to>', 'to', 'the file to move it to', 'newFile'), apply, budget],
  },
  {
    name: 'inline',
    help: 'replace the uses of a symbol with its body',
    tool: 'inline_symbol',
    parameters: [
      symbol,
      apply,
      parameter('--force', 'force', 'allow a function literal that is called at once'),
      budget,
    ],
  },
  {
    name: 'rename',
    help: 'rename a symbol, its overrides and its uses',
    tool: 'rename_symbol',
    parameters: [
      symbol,
      parameter('<name>', 'to', 'the new name'),
      apply,
      parameter('--force', 'force', 'write even if unproved sites may break'),
      budget,
    ],
  },
  {
    name: 'track',
    help: 'index another repository together with this one, from now on',
    tool: 'track_repository',
    parameters: [
      parameter('<path>', 'path', "its folder, a pack, a folder of packs, or a catalogue's URL", 'folder'),
      parameter('--remove', 'remove', 'stop tracking it'),
    ],
  },
  { name: 'status', help: 'say what is indexed, and what is not and why', tool: 'index_status', parameters: [budget] },
];

/** A verb that runs a tool with its own name as the `action`. */
const action = (tool: string, name: string, help: string, parameters: Verb['parameters'], isDefault = false): Verb => ({
  name,
  help,
  tool,
  parameters,
  fixed: { action: name },
  isDefault,
});

const contractFilters = [parameter('--kind <kind>', 'kind', 'http, grpc, graphql, topic, ws or env'), repo];
const contractId = parameter('[id...]', 'id', 'an id or part of one, such as GET /users/{id}', 'words');
const memoryId = parameter('<id>', 'id', "the memory's id");
const memoryKind = parameter('--kind <kind>', 'kind', 'decision, convention, gotcha, preference or checkpoint');
const memoryText = parameter('<text...>', 'text', 'the fact, or - for standard input', 'words');
const memoryFilters = [memoryKind, parameter('--state <state>', 'state', 'stale or retired'), limit, budget];
const anchors = repeated(parameter('--anchor <target>', 'anchors', 'a symbol, path or contract id', 'symbol'));
const scope = parameter('--scope <scope>', 'scope', 'personal, or team to keep it in the repository');

export const verbGroups: { name: string; help: string; verbs: Verb[] }[] = [
  {
    name: 'contracts',
    help: 'list, show and check the API contracts between services',
    verbs: [
      action('contracts', 'list', 'list the contracts', [...contractFilters, budget], true),
      action('contracts', 'show', "show a contract's providers and consumers", [
        { ...contractId, usage: '<id...>' },
        ...contractFilters,
        budget,
      ]),
      action('contracts', 'check', 'find broken contracts; exits 1 on errors', [
        contractId,
        ...contractFilters,
        base,
        budget,
      ]),
    ],
  },
  {
    name: 'memory',
    help: 'store, find and maintain memories',
    verbs: [
      {
        name: 'list',
        help: 'list the newest memories',
        tool: 'query_memories',
        parameters: memoryFilters,
        isDefault: true,
      },
      {
        name: 'search',
        help: 'find memories by meaning',
        tool: 'query_memories',
        parameters: [parameter('<query...>', 'query', 'what to look for', 'words'), ...memoryFilters],
      },
      {
        name: 'surface',
        help: 'show the memories that concern a task or some code',
        tool: 'surface_memories',
        parameters: [optionalTask, symbols, paths, budget],
      },
      {
        name: 'add',
        help: 'remember a fact',
        tool: 'store_memory',
        parameters: [
          ...[memoryText, memoryKind, anchors, scope],
          parameter('--repo <name>', 'repo', 'the repository it belongs to'),
          parameter('--supersedes <id>', 'supersedes', 'the memory that this one replaces'),
        ],
      },
      action('store_memory', 'edit', 'change a memory', [
        memoryId,
        { ...memoryText, usage: '[text...]' },
        memoryKind,
        anchors,
        scope,
      ]),
      {
        ...action('store_memory', 'edit', 'anchor a memory to more code, or to where its code went', [
          memoryId,
          parameter('<targets...>', 'attach', 'symbols, paths or contract ids', 'symbol'),
          repeated(parameter('--detach <anchor>', 'detach', 'an anchor to drop in exchange')),
        ]),
        name: 'attach',
      },
      {
        ...action('store_memory', 'edit', 'drop anchors of a memory', [
          memoryId,
          parameter('<anchors...>', 'detach', 'each as it is listed, or the end of that'),
        ]),
        name: 'detach',
      },
      action('store_memory', 'confirm', 'say that a stale memory still holds', [memoryId]),
      action('store_memory', 'forget', 'remove a memory', [memoryId]),
    ],
  },
  {
    name: 'rules',
    help: "list, match and check the team's rules",
    verbs: [
      action(
        'rules',
        'list',
        'list the rules',
        [parameter('--section <heading>', 'section', 'only this section'), limit, budget],
        true,
      ),
      action('rules', 'match', 'show the rules that a task needs', [optionalTask, paths, limit, budget]),
      action('rules', 'check', 'find violations; exits 1 on errors', [
        parameter('[paths...]', 'paths', 'only these files or folders', 'path'),
        ...[base, budget],
      ]),
    ],
  },
];
