import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import esbuild from 'esbuild';
import { expect, test } from 'vitest';
import { sessions } from '../memory/support';

/** From one text with a line `//- path` before each file. */
export function filesOf(fixture: string): Record<string, string> {
  const [, ...parts] = fixture.split(/^\/\/- (\S+)\n/m);
  return Object.fromEntries(parts.flatMap((part, i) => (i % 2 === 0 ? [[part, parts[i + 1]]] : [])));
}

const installed = (program: string, flag: string): boolean => spawnSync(program, [flag]).status === 0;
const [hasPython, hasGo] = [installed('python3', '--version'), installed('go', 'version')];

/** What the fixture's main file prints. Undefined without one, or without its toolchain: then only the text is compared. */
export function outputOf(root: string): string | undefined {
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: root, encoding: 'utf8' });
  const main = fs.readdirSync(root).find((name) => name.startsWith('main.')) ?? '';
  if (main.endsWith('.ts')) {
    const [{ text }] = esbuild.buildSync({
      entryPoints: [path.join(root, main)],
      bundle: true,
      write: false,
      platform: 'node',
    }).outputFiles;
    return run(process.execPath, '-e', text);
  }
  if (main.endsWith('js')) return run(process.execPath, main);
  if (main.endsWith('.py') && hasPython) return run('python3', '-B', '-W', 'error', main);
  return main.endsWith('.go') && hasGo ? run('go', 'run', '.') : undefined;
}

type Input = { symbol: string; to?: string; force?: boolean };

const toolFor = ({ to }: Input): string => (to === undefined ? 'inline_symbol' : 'move_symbol');

export function refactorings(tool = toolFor) {
  const open = sessions();
  const start = async (fixture: string, input: Input) => {
    const files = filesOf(fixture);
    const isMultiRepo = Object.keys(files).some((name) => name.startsWith('/'));
    const keyOf = (name: string) => (isMultiRepo ? name.slice(1) : `r/${name}`);
    const session = await open(Object.fromEntries(Object.entries(files).map(([name, text]) => [keyOf(name), text])));
    const before = outputOf(session.roots[0]);
    const answer = await session.call(tool(input), { ...input, apply: true });
    const changed = (answer.data.files ?? []).map((file) => {
      const text = fs.readFileSync(path.join(session.folder, file.repo, file.path), 'utf8');
      return `//- ${isMultiRepo ? `/${file.repo}/` : ''}${file.path}\n${text}`;
    });
    return { answer, changed: `\n${changed.join('')}`, before, after: outputOf(session.roots[0]) };
  };
  return {
    open,
    /** Applies the refactoring, checks that the program prints what it did, and gives the files that changed. */
    async applied(fixture: string, input: Input): Promise<string> {
      const { answer, changed, before, after } = await start(fixture, input);
      expect(answer.data.outcome, answer.text).toBe('applied');
      expect(after).toBe(before);
      return changed + answer.data.notes.map((note) => `Note: ${note}\n`).join('');
    },
    async refused(fixture: string, input: Input): Promise<string> {
      const { answer, before, after } = await start(fixture, input);
      expect(after).toBe(before);
      expect(answer, answer.text).toMatchObject({ failed: true, data: { outcome: 'refused' } });
      const { path: file, line, reason } = answer.data.refusal;
      return `${file}:${line}: ${reason}`;
    },
  };
}

/**
 * Cases in one text. Each starts with `=== title`, then `move SYMBOL FILE`, `rename SYMBOL NAME` or `inline SYMBOL`, then `applied: TEXT` for
 * a part of the changed files and notes or `refused: TEXT` for a part of the reason, then its files.
 */
export function testCases(cases: string, tool = toolFor): void {
  const { applied, refused } = refactorings(tool);
  for (const one of cases.split(/^=== /m).slice(1)) {
    const [title, command, outcome] = one.split('\n');
    const [, symbol, to] = command.split(' ');
    const run = outcome.startsWith('applied') ? applied : refused;
    test(title, async () => {
      const expected = outcome.replace(/^\w+: /, '').replaceAll('⏎', '\n');
      expect(await run(one, to ? { symbol, to } : { symbol })).toContain(expected);
    });
  }
}
