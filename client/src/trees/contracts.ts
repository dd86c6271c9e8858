import * as vscode from 'vscode';
import {
  contractKindNames,
  endLabel,
  type ContractEnd,
  type ContractEntry,
} from '../../../server/src/protocol/messages-explorer';
import { contractIcon } from '../../../server/src/protocol/messages-icons';
import { fileNameOf } from '../places';
import type { Server } from '../server';
import { opening, severityIcon, type Row } from './tree';

/** A longer list starts closed, or it would push the other kinds out of sight. */
const mostOpenRows = 10;

const worstOf = ({ problems }: ContractEntry): string | undefined =>
  ['error', 'warning'].find((level) => problems.some(({ severity }) => severity === level));

function endRows(role: 'Provided by' | 'Used by', icon: string, ends: ContractEnd[]): Row[] {
  return ends.map(({ service, origin, spot }) => ({
    key: `${role} ${spot.repo}/${spot.path}`,
    label: endLabel(role, { service, origin, spot }),
    description: `${fileNameOf(spot)}${origin === 'code' ? '' : ` (${origin})`}`,
    tooltip: `${spot.repo}/${spot.path}:${spot.line}`,
    iconPath: new vscode.ThemeIcon(icon),
    command: opening(spot),
  }));
}

function contractRow(entry: ContractEntry): Row & { contractId: string } {
  const { id, label, providers, consumers, problems } = entry;
  const worst = worstOf(entry);
  const services = (ends: ContractEnd[]): string =>
    [...new Set(ends.flatMap(({ service }) => service ?? []))].join(', ');
  const problemRows = problems.map(({ severity, message, spot }) => ({
    key: message,
    label: message,
    tooltip: `${message}\n${spot.repo}/${spot.path}:${spot.line}`,
    iconPath: severityIcon(severity),
    command: opening(spot),
  }));
  return {
    key: id,
    contractId: id,
    label,
    description: services(providers) || (services(consumers) ? `used by ${services(consumers)}` : undefined),
    tooltip: [label, ...problems.map(({ message }) => message)].join('\n'),
    iconPath: worst ? severityIcon(worst) : new vscode.ThemeIcon(contractIcon(entry.kind)),
    contextValue: 'contract',
    children: [
      ...problemRows,
      ...endRows('Provided by', 'server', providers),
      ...endRows('Used by', 'call-outgoing', consumers),
    ],
  };
}

/** By kind: the broken ones, then those that are provided here. */
export async function contractRows(server: Server): Promise<Row[]> {
  const entries = await server.ask('clew/contracts', {});
  return Object.entries(contractKindNames).flatMap(([kind, label]) => {
    const ofKind = entries.filter((entry) => entry.kind === kind);
    const [broken, sound] = [ofKind.filter(worstOf), ofKind.filter((entry) => !worstOf(entry))];
    if (ofKind.length === 0) return [];
    return {
      key: kind,
      label,
      description: `${ofKind.length}${broken.length > 0 ? `, ${broken.length} with problems` : ''}`,
      startsOpen: kind !== 'env' && (broken.length > 0 || ofKind.length <= mostOpenRows),
      children: [
        ...broken,
        ...sound.sort((a, b) => Number(b.providers.length > 0) - Number(a.providers.length > 0)),
      ].map(contractRow),
    };
  });
}
