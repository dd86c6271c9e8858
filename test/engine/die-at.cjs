// Preloaded into clew: kills it at its DIE_AT-th change to the disk, halfway through if that is a write.
const fs = require('node:fs');

let left = Number(process.env.DIE_AT);
for (const name of ['writeFileSync', 'renameSync', 'unlinkSync']) {
  const real = fs[name];
  fs[name] = (target, content, ...rest) => {
    if (--left > 0) return real(target, content, ...rest);
    if (name === 'writeFileSync') real(target, content.slice(0, content.length >> 1));
    process.kill(process.pid, 'SIGKILL');
  };
}
