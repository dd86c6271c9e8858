import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { sandbox } from '../support/clew-process';
import { commitAll, git } from '../support/folders';

const clew = sandbox();
afterAll(() => clew.close());

git(clew.at('shop'), 'checkout', '-qb', 'topic');
clew.write({ 'shop/src/cart.ts': 'export class Cart {\n  sum() {\n    return 1;\n  }\n}\n' });
commitAll(clew.at('shop'));

test('it exits with 1 for a proved problem, and with 0 without one', () => {
  const broken = clew.run(['review', '--base', 'main', '--format', 'github', '--root', '.'], { cwd: 'shop/src' });
  expect(broken.stdout).toContain('::error file=src/pay.ts,line=3,title=Clew unfinished::Cart.total is now sum\n');
  expect(broken.status).toBe(1);
  expect(clew.json(['review', '--base', 'HEAD'])).toMatchObject({ changedFiles: 0, findings: [] });
});

test('bad input exits with 2 and says what to do', () => {
  git(clew.at(), 'clone', '-q', '--depth=1', '--no-single-branch', pathToFileURL(clew.at('shop')).href, 'shallow');
  fs.mkdirSync(clew.at('plain'));
  const refusals: [cwd: string, args: string[], message: RegExp][] = [
    ['shop', ['--base', 'nowhere'], /"nowhere" is not a revision in shop\. Check its spelling, or fetch it/],
    ['shallow', ['--base', 'origin/main'], /shallow clone that lacks the commit .* `git fetch --unshallow`/],
    ['shallow', ['--base', 'HEAD~1'], /not a revision .* `fetch-depth: 0`/],
    ['plain', ['--base', 'main'], /cannot be reviewed: .*not a git repository/],
    ['shop', ['--base', 'main', '--format', 'pdf'], /text, markdown, sarif, github/],
    ['shop', [], /--base/],
  ];
  for (const [cwd, args, message] of refusals) {
    const { status, stdout, stderr } = clew.run(['review', ...args], { cwd });
    expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  }
});

const page = fs.readFileSync(path.join(import.meta.dirname, '../../docs/review.md'), 'utf8');
const [github, gitlab] = Array.from(page.matchAll(/^```yaml\r?\n([^]*?)^```/gm), ([, workflow]) => workflow);
const actionlint = process.env.CLEW_ACTIONLINT ?? 'actionlint';
const hasActionlint = 'CLEW_ACTIONLINT' in process.env || !spawnSync(actionlint, ['-version']).error;

test.runIf(hasActionlint)("actionlint accepts the docs' workflow for GitHub", () => {
  const lint = (input: string) => spawnSync(actionlint, ['-'], { input, cwd: clew.at(), encoding: 'utf8' });
  expect(lint(github)).toMatchObject({ status: 0, stdout: '' });
  expect(lint(github.replace('github.base_ref', 'github.base')).status).toBe(1);
});

test("the docs' job for GitLab is YAML that runs the review", () => {
  expect(parse(gitlab)['clew-review'].script.join('\n')).toContain('clew review --base');
});
