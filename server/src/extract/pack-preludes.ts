// Run by the build with pairs of folders: a prelude's sources, and where its packed facts go.
import fs from 'node:fs';
import path from 'node:path';
import { packFacts } from '../facts/pack';
import { extractFacts } from './extractor';

async function packFolder(from: string, to: string): Promise<void> {
  const packed = new Map<string, Uint8Array>();
  for (const name of fs.readdirSync(from)) {
    const facts = await extractFacts(name, fs.readFileSync(path.join(from, name), 'utf8'));
    if (facts.problem) console.warn(`${path.join(from, name)}: ${facts.problem}`);
    packed.set(`${path.parse(name).name}.facts`, packFacts(facts, ''));
  }
  fs.rmSync(to, { recursive: true, force: true });
  fs.mkdirSync(to, { recursive: true });
  for (const [name, bytes] of packed) fs.writeFileSync(path.join(to, name), bytes);
}

async function packAll(folders: string[]): Promise<void> {
  for (let i = 0; i < folders.length; i += 2) await packFolder(folders[i], folders[i + 1]);
}

void packAll(process.argv.slice(2));
