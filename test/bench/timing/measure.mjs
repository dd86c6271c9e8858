import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';

const sampleMs = 100;
const isLinux = process.platform === 'linux';

/** Processes that are none of ours. Reading them all on every sample would slow what is measured. */
const strangers = new Set();

function linuxProcesses() {
  const ids = fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name) && !strangers.has(Number(name)));
  return ids.flatMap((id) => {
    try {
      const status = fs.readFileSync(`/proc/${id}/status`, 'latin1');
      return [[id, /^PPid:\s*(\d+)/m.exec(status)[1], /^VmRSS:\s*(\d+)/m.exec(status)?.[1] ?? 0]];
    } catch {
      return [];
    }
  });
}

function otherProcesses() {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' });
  return table.split('\n').map((line) => line.trim().split(/\s+/));
}

/** The resident bytes of a process and all its descendants. Shared pages count once for each process. */
function residentBytes(pid) {
  if (process.platform === 'win32') return NaN;
  const rows = (isLinux ? linuxProcesses() : otherProcesses()).map((row) => row.map(Number));
  const family = new Set([pid]);
  for (const member of family) for (const [id, parent] of rows) if (parent === member) family.add(id);
  for (const [id] of rows) if (!family.has(id)) strangers.add(id);
  return rows.reduce((sum, [id, , kilobytes]) => sum + (family.has(id) ? kilobytes * 1024 : 0), 0);
}

/** Of the children that have ended, with theirs. */
function childCpuMs() {
  if (!isLinux) return NaN;
  const fields = fs.readFileSync('/proc/self/stat', 'latin1').split(') ').at(-1).split(' ');
  return (Number(fields[13]) + Number(fields[14])) * 10;
}

/** Runs a program to its end, and throws if it fails. */
export async function measure(command, args, env = {}) {
  const [start, cpuAtStart] = [performance.now(), childCpuMs()];
  strangers.clear();
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  let [output, errors, peakBytes] = ['', '', 0];
  child.stdout.on('data', (text) => (output += text));
  child.stderr.on('data', (text) => (errors += text));
  const sampler = setInterval(() => (peakBytes = Math.max(peakBytes, residentBytes(child.pid))), sampleMs);
  const status = await new Promise((resolve, reject) => child.on('close', resolve).on('error', reject)).finally(() =>
    clearInterval(sampler),
  );
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${errors.slice(-2000)}`);
  return { ms: performance.now() - start, cpuMs: childCpuMs() - cpuAtStart, peakBytes, output };
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

/** The median of what `run` returns. */
export async function medianOf(count, run) {
  const values = [];
  for (let i = 0; i < count; i++) values.push(await run(i));
  return percentile(values, 0.5);
}

/** An answer that is quick but wrong must not be timed. */
export function expectIn(answer, wanted) {
  if (!answer.includes(wanted)) throw new Error(`The answer lacks ${wanted}:\n${answer.slice(0, 2000)}`);
}

const shown = (value, show) => (Number.isFinite(value) ? show(value) : '');
export const time = (ms) =>
  shown(ms, () => (ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(1)} s`));
export const size = (bytes) => shown(bytes, () => `${(bytes / 1e6).toFixed(0)} MB`);
export const ratio = (a, b) => shown(a / b, (value) => value.toFixed(value < 0.1 ? 3 : 2));

export function printTable(head, ...rows) {
  for (const row of [head, head.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
  console.log();
}

export const machine = () =>
  `${os.availableParallelism()} cores (${os.cpus()[0]?.model.trim()}), ${os.type()}, Node ${process.versions.node}`;
