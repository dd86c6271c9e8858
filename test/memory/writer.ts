// Stores memories until it is killed, and prints each text once it is acknowledged.
import fs from 'node:fs';
import { MemoryStore } from '../../server/src/memory/store';

const [root, dataFolder, scope] = process.argv.slice(2);
const repository = { name: 'shop', root };
const store = new MemoryStore({ repositories: [repository], dataFolder });

async function write() {
  for (let i = 0; i < 500; i++) {
    const text = `Fact ${i} of writer ${process.pid}.`;
    await store.add(repository, scope as 'team', { text, kind: 'note', anchors: [], supersedes: [] });
    fs.writeSync(1, `${text}\n`);
  }
}
void write();
