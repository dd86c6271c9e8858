// Makes all that a package holds. npm runs this on install and before packing, and so also when installing from git.
import fs from 'node:fs';
import path from 'node:path';
import { thirdPartyNotices } from './notices.mjs';
import { ensureBuilt, root } from './set-up.mjs';

ensureBuilt();
fs.writeFileSync(path.join(root, 'THIRD-PARTY-NOTICES.md'), thirdPartyNotices());
undoLinkToClone();

/**
 * For `npm install --global git+URL`, npm runs a second install in a temporary clone. That one inherits --global, and
 * puts a link to the clone where the package belongs. The first would then unpack through the link, and delete the clone.
 */
function undoLinkToClone() {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isSecondInstall } = process.env;
  if (!prefix || isSecondInstall || !path.basename(root).startsWith('git-clone')) return;
  const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'clew');
  if (!fs.existsSync(installed) || fs.realpathSync(installed) !== root) return;
  fs.unlinkSync(installed);
  fs.mkdirSync(installed);
}
