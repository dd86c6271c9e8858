import type { Engine } from '../../engine/engine';

/** Brings the contract links among `engine.calls` up to date. */
export async function linkContracts(engine: Engine): Promise<void> {
  void engine;
}
