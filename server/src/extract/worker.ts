import { buffer } from 'node:stream/consumers';
import v8 from 'node:v8';
import { Worker } from 'node:worker_threads';
import { onceFlag, type ParseJob, type ParseResult, type WorkerMessage } from './pool-jobs';
import { parseFile } from './pool-parse';

/** Runs on its own thread, because a parse that hangs would never notice that the parent has gone. */
const watchdog = `
  const parent = require('node:worker_threads').workerData;
  const isAlive = () => { try { return process.kill(parent, 0); } catch (error) { return error.code !== 'ESRCH'; } };
  setInterval(() => (process.ppid === parent && isAlive()) || process.kill(process.pid, 'SIGKILL'), 1000);`;

/** Waiting until each result has been sent tells the parent exactly which file a crash belongs to. */
const send = (message: WorkerMessage): Promise<unknown> =>
  new Promise((resolve) => process.send?.(message, undefined, undefined, resolve));

function serve(): void {
  let queue = send('ready');
  process.on('message', (jobs: ParseJob[]) => {
    for (const job of jobs) queue = queue.then(async () => send(await parseFile(job)));
  });
  process.on('disconnect', () => process.exit());
  // Ctrl+C reaches the whole process group. If the worker died of it, the pool would blame the file being parsed.
  process.on('SIGINT', () => undefined);
}

async function answerOnce(): Promise<void> {
  const results: ParseResult[] = [];
  for (const job of v8.deserialize(await buffer(process.stdin)) as ParseJob[]) results.push(await parseFile(job));
  process.stdout.write(v8.serialize(results), () => process.exit());
}

new Worker(watchdog, { eval: true, workerData: process.ppid, execArgv: [] }).unref();
if (process.argv.includes(onceFlag)) void answerOnce();
else serve();
