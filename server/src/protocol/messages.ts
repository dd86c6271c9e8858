/** What the extension and the language server say to each other beyond the standard protocol. */
import type { Location, Position, TextEdit } from 'vscode-languageserver';
import type { BaseChoice, ChangeDetails, ChangeOutline, Comparability } from './messages-change';
import type { ExplorerRequests, IndexState, Spot, SymbolSummary } from './messages-explorer';
import type { Link, Report, ReportQuestion } from './report';
import type { ToolAnswer } from './tool-definition';

export interface InitializationOptions {
  /** The `clew.*` settings without that prefix. */
  settings?: Record<string, unknown>;
  /** The client has the commands that lenses and refactoring actions name. */
  hasCommands?: boolean;
}

export interface ServerStatus extends IndexState {
  files: number;
  symbols: number;
  skipped: number;
  /** The URLs of the suggested catalogues that wait for the user's consent. */
  offeredCatalogues?: string[];
  warnings: string[];
  repositories: { name: string; uri: string; tracked: boolean }[];
  /** The paths and URLs of the tracked packs. */
  packSources?: string[];
}

export interface RefactoringEdit {
  title: string;
  notes: string[];
  /** The lines where the old name stays. */
  left: { link: Link; code: string; mayBreak: boolean }[];
  /** The ids of symbols before and after, for anchored memories. */
  moves: { from: string; to: string }[];
  /** `before` is the text that the edits are for; a new file has none. */
  files: { uri: string; before?: string; renamedTo?: string; edits: TextEdit[] }[];
}

/** Client to server, as `[parameters, result]`. */
export interface ServerRequests {
  /** An agent is told the progress of a long update, where a person waits for it. */
  'clew/runTool': [{ name: string; input: unknown; isAgent?: boolean; maxBytes?: number }, ToolAnswer];
  /** `agentText` is the same answer for a model: the clipboard's, or a later turn's in chat. */
  'clew/report': [ReportQuestion, { report: Report; agentText: string }];
  /** What the name at a position stands for, or else the symbol around it. */
  'clew/symbolAt': [{ uri: string; position: Position }, SymbolSummary | null];
  'clew/search': [{ query: string }, SymbolSummary[]];
  'clew/suggestions': [object, SymbolSummary[]];
  'clew/callGraph': ExplorerRequests['callGraph'];
  'clew/architecture': ExplorerRequests['architecture'];
  'clew/architectureSites': ExplorerRequests['architectureSites'];
  'clew/contracts': [object, ExplorerRequests['contracts'][1]];
  /** `note` says what the list may have missed. */
  'clew/callers': [{ id: string }, { locations: Location[]; note: string }];
  'clew/locate': [Spot, Location | null];
  /** A move to the file `to`, a rename to `name`, or with neither an inlining. */
  'clew/planRefactoring': [{ id: string; to?: string; name?: string }, RefactoringEdit];
  'clew/refactored': [Pick<RefactoringEdit, 'moves'>, void];
  'clew/rebuild': [object, void];
  'clew/changeBases': [object, BaseChoice[]];
  'clew/changeComparability': [{ base: string }, Comparability];
  /** Null where packs are tracked, since what is unfinished may lie in them. */
  'clew/changeOutline': [{ base: string }, ChangeOutline | null];
  'clew/changeDetails': [{ base: string }, ChangeDetails];
  /** What a file held at the base, and its URI if it still exists. */
  'clew/changeBefore': [{ base: string; spot: Spot }, { text: string; uri?: string }];
}

/** Server to client. */
export interface ServerNotifications {
  'clew/status': ServerStatus;
  /** Files, memories or settings have changed, so earlier answers may be out of date. */
  'clew/changed': object;
}

/** Server to client, with a `RefactoringEdit`. An error says why nothing was changed. */
export const applyRefactoringRequest = 'clew/applyRefactoring';

/** The extension's commands that the server puts in lenses and actions. */
export const clientCommands = {
  peekCallers: 'clew.peekCallers',
  peekLocations: 'clew.peekLocations',
  move: 'clew.moveSymbol',
  inline: 'clew.inlineSymbol',
  rename: 'clew.renameSymbol',
} as const;

/** `clew/search` gives no more symbols than this. */
export const mostSearchResults = 30;
