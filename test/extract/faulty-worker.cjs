// Speaks the parser pool's protocol, and fails in the way that a job's file name asks for.
const isSafe = process.execArgv.includes('--liftoff-only');
const send = (message) => new Promise((resolve) => process.send(message, resolve));

function answer({ file }) {
  if (file === 'crash' || (file === 'crash-when-optimising' && !isSafe)) process.kill(process.pid, 'SIGKILL');
  if (file === 'hang') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  if (file === 'trap') return send({ hash: file, skipped: 'the parser failed: unreachable', fatal: true });
  return send({ hash: file, packed: Buffer.from(String(process.pid)) });
}

let queue = send('ready');
process.on('message', (jobs) => jobs.forEach((job) => (queue = queue.then(() => answer(job)))));
