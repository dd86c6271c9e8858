import type { Codebase } from '../resolve/codebase';
import type { ContractReport } from './model';

export class ContractAnalysis {
  constructor(readonly codebase: Codebase) {}

  report(): ContractReport {
    return { contracts: [], links: [], findings: [], problems: [] };
  }
}
