import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../extract/broken-sources';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { openWorkspace, writeFiles, type Files } from '../support/workspace';
import { projects } from './projects';

const choice = /«([^»]*)»/g;

/** A file of a project, with the choices that are made in it now. */
class Draft {
  isDeleted = false;
  /** The share of the text that is kept, as when a file is half typed. */
  share = 1;
  private readonly picks: number[];

  constructor(private readonly template: string) {
    this.picks = (template.match(choice) ?? []).map(() => 0);
  }

  change(slot: number, step: number) {
    if (this.picks.length > 0) this.picks[slot % this.picks.length] += step;
  }

  get file(): [name: string, text: string | undefined] {
    let slot = 0;
    const [name, text] = this.template
      .replace(choice, (_, all: string) => all.split('¦')[this.picks[slot++] % all.split('¦').length])
      .split('\0');
    return [name, this.isDeleted ? undefined : text.slice(0, text.length * this.share)];
  }
}

const edit = fc.record({
  file: fc.nat(999),
  slot: fc.nat(999),
  step: fc.integer({ min: 1, max: 3 }),
  action: fc.constantFrom(...'change change change change change change type type delete cut'.split(' ')),
});
const round = fc.record({
  edits: fc.array(edit, { minLength: 1, maxLength: 2 }),
  whileClosed: fc.nat(7).map((n) => n === 0),
});
/** Long sessions, since opening and closing a workspace cost as much as several rounds. */
const rounds = fc.noBias(fc.array(round, { minLength: 1, maxLength: 40, size: 'max' }));

test.each(Object.keys(projects))('an updated %s graph equals a rebuilt one', async (language) => {
  const seen = new Set<string>();
  const property = fc.asyncProperty(rounds, async (rounds) => {
    const drafts = Object.entries(projects[language]).map((entry) => new Draft(entry.join('\0')));
    const workspace = await openWorkspace(Object.fromEntries(drafts.map(({ file }) => file)), { watch: true });
    const buffers = new Map<string, string>();
    const history: Files[] = [];
    const setBuffer = (name: string, text: string | undefined) => {
      const file = path.join(workspace.folder, name);
      if (text === undefined) buffers.delete(file);
      else buffers.set(file, text);
      workspace.engine.setBuffer(file, text);
    };
    try {
      for (const { edits, whileClosed } of rounds) {
        if (whileClosed) await workspace.engine.close();
        for (const { file, slot, step, action } of edits) {
          const draft = drafts[file % drafts.length];
          const [oldName] = draft.file;
          if (!draft.isDeleted && draft.share === 1) draft.change(slot, step);
          Object.assign(draft, { isDeleted: action === 'delete', share: action === 'cut' ? step / 4 : 1 });
          const [name, text] = draft.file;
          const isTyped = action === 'type' && name === oldName;
          history.push({ [oldName]: undefined, [name]: text });
          setBuffer(oldName, isTyped ? text : undefined);
          if (!isTyped) writeFiles(workspace.folder, history[history.length - 1]);
        }
        if (whileClosed) {
          buffers.clear();
          await workspace.reopen();
        } else await workspace.engine.catchUp();
        const lines = graphLines(workspace.engine);
        expect(lines, JSON.stringify(history, undefined, 1)).toEqual(await rebuiltLines(workspace.roots, buffers));
        for (const line of lines)
          if (/ calls .* -> (lib|app)\//.test(line)) seen.add(line.split(' ').slice(1, 6).join());
      }
    } finally {
      await workspace.close();
    }
  });
  await fc.assert(property, fuzzing(12));
  // Equal graphs would prove little if they held no calls.
  expect(seen.size).toBeGreaterThan(2);
});
