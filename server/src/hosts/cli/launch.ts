#!/usr/bin/env node
// Starts the program with the bytecode that an earlier run left in the cache, which saves a quarter of a short query.
import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import vm from 'node:vm';
import { buildFolder } from '../../store/cache-folders';
import { readSealed, writeSealed } from '../../store/sealed-file';
import { assetPath } from '../../workspace/assets';
import { attempt } from '../../workspace/errors';
import { homesOf } from '../../workspace/homes';

const program = assetPath('program.js');
const folder = buildFolder(homesOf().cache);
// Only the functions that have run are kept, and each verb runs its own.
const verb = /^[a-z]{1,20}$/.exec(process.argv[2] ?? '')?.[0];
const saved = path.join(folder, 'bytecode', `${verb}-${v8.cachedDataVersionTag()}`);
const cachedData = attempt(() => readSealed(saved).sections[0]);
// The build leaves only ASCII in it.
const source = `(function (require, module, __filename, __dirname) {${fs.readFileSync(program, 'latin1')}\n})`;
const script = new vm.Script(source, { filename: program, cachedData });

if (verb && (!cachedData || script.cachedDataRejected)) {
  // A long run would otherwise drop the bytecode of all that ran only at its start.
  v8.setFlagsFromString('--no-flush-bytecode');
  process.on('exit', (status) => {
    // The next run accepts only what was saved under its own flags.
    v8.setFlagsFromString('--flush-bytecode');
    if (status === 0 && fs.existsSync(folder)) attempt(() => writeSealed(saved, null, [[script.createCachedData()]]));
  });
}
script.runInThisContext()(require, module, program, path.dirname(program));
