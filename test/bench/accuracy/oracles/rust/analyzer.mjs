// Runs Debian's rust-analyzer on the library crate of a corpus.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { debianLibraries, withScratch } from '../../lib/registries.mjs';
import { run } from '../../lib/run.mjs';

export const CRATE = 'corpus';

/**
 * Works on a copy with a rust-project.json, so that cargo needs no registry.
 * @param {string} root
 * @param {string[]} cfg
 * @returns {{ version: string, index: Buffer }} The SCIP index.
 */
export function indexCrate(root, cfg) {
  const tools = debianLibraries(
    '.tools/rust',
    ['rust-web-analyzer', 'rust-web-src'],
    /^(rust-web-|libstd-rust-web|libllvm)/,
  );
  const analyzer = join(tools, 'usr/bin/rust-analyzer');
  const env = { ...process.env, LD_LIBRARY_PATH: join(tools, 'usr/lib/x86_64-linux-gnu'), CARGO_NET_OFFLINE: 'true' };
  const edition = /^edition = "(\d+)"/m.exec(readFileSync(join(root, 'Cargo.toml'), 'utf8'))?.[1] ?? '2015';
  const library = join(tools, 'usr/src', readdirSync(join(tools, 'usr/src'))[0], 'library');
  const project = {
    sysroot_src: library,
    sysroot_project: { crates: standardCrates(library) },
    crates: [{ display_name: CRATE, root_module: 'src/lib.rs', edition, cfg, deps: [] }],
  };
  return withScratch((copy) => {
    cpSync(root, copy, { recursive: true });
    writeFileSync(join(copy, 'rust-project.json'), JSON.stringify(project));
    run(analyzer, ['scip', '.'], { cwd: copy, env });
    return { version: run(analyzer, ['--version'], { env }).trim(), index: readFileSync(join(copy, 'index.scip')) };
  });
}

/**
 * Describes the standard library, which cargo cannot do offline. Each crate depends on those before it.
 * @param {string} library
 */
function standardCrates(library) {
  return ['core', 'alloc', 'std'].map((name, index, names) => ({
    display_name: name,
    root_module: join(library, name, 'src/lib.rs'),
    edition: '2024',
    deps: names.slice(0, index).map((dependency, crate) => ({ crate, name: dependency })),
  }));
}
