import type { Engine } from '../../engine/engine';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { trackRepository } from '../../protocol/tools/graph';
import { definitionOf, validateInput } from '../../tools/validate';
import { addressFor, type Workspace } from './address';
import { callOwner, ownerAt, type CallOptions } from './attach';
import type { Sharing, SharingOptions } from './share';
import type { Owner } from './wire';

interface Owned {
  engine: Engine;
  sharing: Sharing;
}

/** The workspace's one engine, for a process that lives long: another's while there is one, and otherwise its own, shared. */
export class WarmEngine {
  private owned: Promise<Owned | undefined> | undefined;
  private isClosed = false;

  constructor(
    private workspace: Workspace,
    private readonly options: SharingOptions & Pick<Owner, 'role'>,
  ) {}

  /** Starts indexing ahead of the first call. Returns the other process that serves the workspace, if one does. */
  async start(): Promise<Owner | undefined> {
    const owner = await ownerAt(addressFor(this.workspace));
    if (owner) return owner;
    return (await this.takeOver()) ? undefined : ownerAt(addressFor(this.workspace));
  }

  async call(tool: string, input: unknown, options: CallOptions = {}): Promise<ToolAnswer> {
    const definition = definitionOf(tool);
    validateInput(definition, input);
    if (definition === trackRepository) this.workspace = { ...this.workspace, tracked: true };
    for (let owned = await this.owned; ; owned = await this.takeOver()) {
      if (owned) return owned.sharing.call(tool, input, options);
      const answer = await callOwner(addressFor(this.workspace), definition, input, options);
      if (answer) return answer;
    }
  }

  async close({ finishCalls = false } = {}): Promise<void> {
    this.isClosed = true;
    await this.release(finishCalls);
  }

  /** Undefined if another process was quicker. */
  private takeOver(): Promise<Owned | undefined> {
    if (this.isClosed) throw new Error('The engine is closed.');
    return (this.owned ??= this.open().then(
      (owned) => {
        if (!owned) this.owned = undefined;
        return owned;
      },
      (error: unknown) => {
        this.owned = undefined;
        throw error;
      },
    ));
  }

  private async open(): Promise<Owned | undefined> {
    const [{ Engine }, { shareEngine }] = await Promise.all([import('../../engine/engine'), import('./share')]);
    const engine = await Engine.open({ ...this.workspace, watch: true });
    const onRetire = (): void => {
      this.release(true).catch(console.error);
      this.options.onRetire?.();
    };
    const sharing = await shareEngine(engine, { ...this.options, onRetire });
    if (sharing.isOwner || !(await ownerAt(addressFor(this.workspace)))) return { engine, sharing };
    await sharing.close();
    await engine.close();
    return undefined;
  }

  private async release(finishCalls: boolean): Promise<void> {
    const opening = this.owned;
    this.owned = undefined;
    const owned = await opening?.catch(() => undefined);
    await owned?.sharing.close({ finishCalls });
    await owned?.engine.close();
  }
}
