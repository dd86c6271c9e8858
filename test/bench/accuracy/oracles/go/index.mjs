// The Go oracle: runs the go/types program in this folder with a pinned toolchain.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { condaPackages, debianLibraries } from '../../lib/registries.mjs';
import { runForJson } from '../../lib/run.mjs';

const GO_VERSION = '1.26.3';

/**
 * @param {string} root
 * @param {import('../../lib/manifest.mjs').Corpus} corpus
 * @returns {import('../../generate.mjs').Analysis}
 */
export function analyse(root, { name, dependencies = [] }) {
  const toolchain = condaPackages('.tools/go', [`go-nocgo=${GO_VERSION}`]);
  const libraries = debianLibraries(`.dependencies/${name}`, dependencies, /^golang-.*-dev$/);
  const output = runForJson(join(toolchain, 'bin/go'), ['run', '.', root, join(libraries, 'usr/share/gocode/src')], {
    cwd: fileURLToPath(new URL('.', import.meta.url)),
    env: {
      ...process.env,
      GOROOT: join(toolchain, 'go'),
      GOTOOLCHAIN: 'local',
      GOFLAGS: '-buildvcs=false',
      CGO_ENABLED: '0',
    },
  });
  return { oracle: `go/types ${GO_VERSION}`, ...output };
}
