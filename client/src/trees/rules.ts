import * as vscode from 'vscode';
import type { ListedRule, Violation } from '../../../server/src/protocol/tools/rules';
import { ruleSentence, withoutBackticks } from '../../../server/src/protocol/wording';
import { fileNameOf } from '../places';
import type { Server } from '../server';
import { opening, severityIcon, type Row } from './tree';

const violationRow = (violation: Violation): Row => ({
  key: `${violation.repo}/${violation.path}`,
  label: violation.name,
  description: fileNameOf(violation),
  tooltip: withoutBackticks(violation.message),
  isAlert: true,
  iconPath: severityIcon(violation.severity),
  command: opening(violation),
});

function ruleRow(rule: ListedRule, violations: Violation[]): Row {
  const { repo, path, line, text, checked } = rule;
  const own = violations.filter(({ rule }) => rule.repo === repo && rule.path === path && rule.line === line);
  const sentence = withoutBackticks(ruleSentence(text));
  return {
    key: text,
    label: sentence,
    tooltip: checked ? `${sentence}\n\nChecked against the graph.` : sentence,
    iconPath: own.length > 0 ? severityIcon(own[0].severity) : new vscode.ThemeIcon(checked ? 'verified' : 'law'),
    command: opening({ repo, path, line }),
    children: own.map(violationRow),
    startsOpen: true,
  };
}

/** By file and heading; a section with violations starts open. */
export async function ruleRows(server: Server): Promise<Row[]> {
  const [listed, checked] = await Promise.all([
    server.runTool<{ rules: ListedRule[] }>('rules', { action: 'list', limit: 10_000, budget: 100 }),
    server.runTool<{ violations: Violation[] }>('rules', { action: 'check', limit: 10_000, budget: 100 }),
  ]);
  const sections = new Map<string, Row & { children: Row[] }>();
  for (const rule of listed.data.rules) {
    const file = `${rule.repo}/${rule.path}`;
    const key = `${file} ${rule.heading}`;
    const label = withoutBackticks(rule.heading).split(' > ').at(-1) || rule.path;
    const place = server.status.repositories.length > 1 ? file : rule.path;
    const description = place === label ? undefined : place;
    const section = sections.get(key) ?? { key, label, description, tooltip: rule.heading, children: [] };
    sections.set(key, section);
    section.children.push(ruleRow(rule, checked.data.violations));
  }
  return [...sections.values()].map((section) => {
    const broken = section.children.find((row) => row.children?.length);
    // A row opens only when it is new.
    const key = broken ? `broken ${section.key}` : section.key;
    return {
      ...section,
      key,
      iconPath: broken?.iconPath ?? new vscode.ThemeIcon('book'),
      startsOpen: broken !== undefined,
    };
  });
}
