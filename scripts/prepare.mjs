// Makes all that a package holds. npm runs this on install and before packing, and so also when installing from git.
import fs from 'node:fs';
import path from 'node:path';
import { thirdPartyNotices } from './notices.mjs';
import { ensureBuilt, root } from './set-up.mjs';

ensureBuilt();
fs.writeFileSync(path.join(root, 'THIRD-PARTY-NOTICES.md'), thirdPartyNotices());
