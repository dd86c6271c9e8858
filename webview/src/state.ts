import type { CallGraphQuery } from '../../server/src/protocol/messages-explorer';
import type { OpenFold } from './architecture/folding';
import type { Camera } from './viewport';

/** One stop of back and forward. */
export type Visit = Pick<CallGraphQuery, 'root' | 'to' | 'expanded' | 'unfolded'> & { name: string; toName?: string };

/** One stop of the architecture's back and forward. */
export interface Stop {
  scope: string;
  folds: OpenFold[];
}

export interface ArchitectureState {
  stops: Stop[];
  position: number;
  withTests: boolean;
  filter: string;
}

/** All that lasts while the view is hidden or the window reloads. */
export interface State extends Pick<CallGraphQuery, 'direction' | 'depth' | 'hideTests' | 'hideGenerated'> {
  version: 1;
  view: 'calls' | 'contracts' | 'architecture';
  architecture: ArchitectureState;
  visits: Visit[];
  position: number;
  followCursor: boolean;
  /** By contract kind, where the user chose. */
  kindsShown: Record<string, boolean | undefined>;
  contractFilter: string;
  /** The service that the map is about: empty for all, and undefined to let the view's width decide. */
  service?: string;
  selected?: string;
  camera?: Camera;
}

export function stateFrom(saved: unknown): State {
  const fresh: State = {
    version: 1,
    view: 'calls',
    architecture: { stops: [{ scope: '', folds: [] }], position: 0, withTests: false, filter: '' },
    visits: [],
    position: -1,
    direction: 'both',
    depth: 1,
    hideTests: false,
    hideGenerated: false,
    followCursor: false,
    kindsShown: {},
    contractFilter: '',
  };
  const usable = typeof saved === 'object' && saved !== null && 'version' in saved && saved.version === fresh.version;
  return usable ? { ...fresh, ...saved, version: 1 } : fresh;
}
