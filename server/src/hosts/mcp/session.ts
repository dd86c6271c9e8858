import { fileURLToPath } from 'node:url';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { attempt } from '../../workspace/errors';
import { realPath } from '../../workspace/repositories';
import { defaultRoot, isFolder, isTooWide } from '../daemon/roots';
import { WarmEngine } from '../daemon/warm-engine';

const rootsTimeoutMs = 5000;

/** Holds the engine for an MCP client's roots, and replaces it when they change. */
export class Session {
  private current: { key: string; engine: WarmEngine } | undefined;
  private settled: Promise<WarmEngine> | undefined;

  constructor(
    private readonly server: Server,
    private readonly fixedRoots?: string[],
  ) {}

  /** Rejects if there is no folder to index. */
  engine(): Promise<WarmEngine> {
    return (this.settled ??= this.adoptRoots());
  }

  followRoots(): void {
    const adopt = (): Promise<WarmEngine> => this.adoptRoots();
    this.settled = this.settled ? this.settled.then(adopt, adopt) : adopt();
    // Each call reports the failure.
    this.settled.catch(() => undefined);
  }

  async close(): Promise<void> {
    await this.current?.engine.close();
  }

  private async adoptRoots(): Promise<WarmEngine> {
    const named = this.fixedRoots ?? (await this.clientRoots());
    const roots = named.length > 0 ? [...new Set(named)].sort() : [defaultRoot()];
    const key = roots.join('\0');
    if (this.current?.key === key) return this.current.engine;
    this.current?.engine.close({ finishCalls: true }).catch(console.error);
    const engine = new WarmEngine({ roots, tracked: true }, { role: 'mcp' });
    this.current = { key, engine };
    engine.start().catch(console.error);
    return engine;
  }

  private async clientRoots(): Promise<string[]> {
    if (!this.server.getClientCapabilities()?.roots) return [];
    const { roots } = await this.server.listRoots(undefined, { timeout: rootsTimeoutMs }).catch(() => ({ roots: [] }));
    return roots
      .flatMap(({ uri }) => attempt(() => realPath(fileURLToPath(uri))) ?? [])
      .filter((folder) => isFolder(folder) && !isTooWide(folder));
  }
}
