import type { Engine } from '../../engine/engine';
import type { ContractSite } from '../../memory/anchors';

/** By contract id. */
export async function contractSites(_engine: Engine): Promise<Map<string, ContractSite[]>> {
  return new Map();
}
