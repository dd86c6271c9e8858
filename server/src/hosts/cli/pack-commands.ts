import fs from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../protocol/input-error';
import { plural } from '../../tools/shared/answer-writer';
import { writeAtomically } from '../../workspace/atomic-write';
import { codeOf } from '../../workspace/errors';
import { isFolder } from '../daemon/roots';
import { printAnswer, withProgress } from './output';
import { collect, workspaceOf, type WorkspaceOptions } from './workspace-options';

interface PackCommandOptions extends WorkspaceOptions {
  out: string;
  name?: string;
  release?: string;
  source: boolean;
  exclude?: string[];
}

const maxNamedFiles = 5;

export function addPackCommands(program: Command): void {
  program
    .command('pack')
    .description("write the index of this repository's commit to a file that others can track")
    .requiredOption('--out <file>', 'the pack to write')
    .option('--root <dir>', 'the repository (default: this checkout)', collect)
    .option('--name <name>', "the repository's name (default: that of its origin, or of its folder)")
    .option('--release <version>', "the version, where no manifest gives it, such as a Go module's tag")
    .option('--no-source', 'leave out the source code')
    .option('--exclude <glob>', 'leave out these files; repeatable', collect)
    .option('--json', 'print the structured result')
    .action(pack);

  program
    .command('catalogue')
    .description('write the catalogue of a folder of packs, so that a web server can offer them')
    .argument('<folder>', 'the folder of packs; catalogue.json is written into it')
    .option('--json', 'print the structured result')
    .action(catalogue);
}

async function pack({ out, name, release, source, exclude, json, ...options }: PackCommandOptions): Promise<void> {
  const { roots } = workspaceOf(options);
  if (roots.length > 1) throw new InputError('A pack holds one repository. Give one --root.');
  if (isFolder(out)) throw new InputError(`--out ${JSON.stringify(out)} is a folder. Name the file to write.`);
  const { buildPack } = await import('../../tools/packs/build-pack');
  const { bytes, summary, masked } = await withProgress((onProgress) =>
    buildPack(roots[0], {
      name,
      release,
      withSource: source,
      exclude,
      onProgress: process.stderr.isTTY ? onProgress : undefined,
    }),
  );
  try {
    writeAtomically(path.resolve(out), bytes);
  } catch (error) {
    throw new InputError(`${out} cannot be written (${codeOf(error)}).`);
  }
  const { commit, files, lines } = summary;
  const what = commit ? `at ${commit.slice(0, 7)}` : 'as it is on the disk, since it has no commit';
  const named = `${masked.slice(0, maxNamedFiles).join(', ')}${masked.length > maxNamedFiles ? ', …' : ''}`;
  const text = [
    `Packed ${summary.name} ${what}: ${plural(files, 'source file')}, ${(bytes.length / 2 ** 20).toFixed(1)} MB in ${out}.`,
    ...(masked.length > 0
      ? [`What looks like a secret was left out of ${plural(masked.length, 'file')}: ${named}`]
      : []),
  ];
  const data = { name: summary.name, commit, files, lines, bytes: bytes.length, masked };
  printAnswer({ text: text.join('\n'), data }, json);
}

async function catalogue(folder: string, { json }: WorkspaceOptions): Promise<void> {
  if (!isFolder(folder)) throw new InputError(`${folder} is not a folder.`);
  const [{ catalogueName, writeCatalogue }, { packsIn }] = await Promise.all([
    import('../../packs/catalogue'),
    import('../../packs/local-source'),
  ]);
  const files = packsIn(fs.realpathSync(folder));
  if (files.length === 0) throw new InputError(`${folder} holds no pack. clew pack writes one.`);
  const written = await writeCatalogue(folder, files, (file) => encodeURIComponent(path.basename(file)));
  const [packs, { refused }] = [
    written.catalogue.packs.map(({ name, commit, file }) => ({ name, commit, file })),
    written,
  ];
  const { hiddenAmong } = await import('../../packs/directory');
  const text = [
    `Wrote ${path.join(folder, catalogueName)} with ${plural(packs.length, 'pack')}.`,
    ...refused.map((why) => `Left out: ${why}`),
    ...hiddenAmong(written.catalogue.packs),
  ];
  printAnswer({ text: text.join('\n'), data: { packs, refused }, failed: refused.length > 0 }, json);
}
