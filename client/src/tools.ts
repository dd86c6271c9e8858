import * as vscode from 'vscode';
import { withPrefix } from '../../server/src/protocol/instructions';
import { codeSpan, plainMarkdown } from '../../server/src/protocol/messages-markdown';
import { copilotResultBytes, type ToolAnswer, type ToolDefinition } from '../../server/src/protocol/tool-definition';
import { toolDefinitions } from '../../server/src/protocol/tools';
import { targetLabel } from '../../server/src/protocol/wording';
import type { Server } from './server';

type Input = Record<string, unknown>;

export const editorNaming = withPrefix('clew_');
export const editorToolName = ({ name }: ToolDefinition): string => editorNaming(name);

/** A refactoring that is not applied only shows a diff. */
const writes = ({ effect, input: schema }: ToolDefinition, input: Input): boolean =>
  effect !== 'reads' && (!('apply' in schema.shape) || Boolean(input.apply));

export function assertTrusted(): void {
  if (!vscode.workspace.isTrusted)
    throw new Error('Clew changes nothing in Restricted Mode. Trust this workspace first.');
}

function runForAgent(
  server: Server,
  definition: ToolDefinition,
  input: Input,
  maxBytes: number | undefined,
  token: vscode.CancellationToken,
): Promise<ToolAnswer> {
  const repeatable = !writes(definition, input);
  if (!repeatable) assertTrusted();
  return server.ask('clew/runTool', { name: definition.name, input, isAgent: true, maxBytes }, { token, repeatable });
}

function subjectOf(input: Input): string {
  const subject = [input.symbol, input.symbols, input.query, input.id, input.path, input.action].flat().find(Boolean);
  return typeof subject === 'string'
    ? `: ${codeSpan((input.symbol || input.symbols ? targetLabel(subject) : subject).slice(0, 100))}`
    : '';
}

/** Every argument in full, since this is all that the user sees of what will be written. */
function confirmationOf({ title }: ToolDefinition, input: Input): vscode.LanguageModelToolConfirmationMessages {
  const rows = Object.entries(input).map(([name, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return `**${plainMarkdown(name)}:** ${plainMarkdown(text ?? '')}`;
  });
  return { title: `Clew: ${title}`, message: new vscode.MarkdownString(rows.join('\n\n')) };
}

/** A caller's own limit lowers the budget, so that Clew chooses what to leave out. */
function withinBudget({ input: schema }: ToolDefinition, input: Input, limit: number | undefined): Input {
  const asked = input.budget ?? 4000;
  const isOver = limit !== undefined && typeof asked === 'number' && limit < asked && 'budget' in schema.shape;
  return isOver ? { ...input, budget: Math.max(20, Math.floor(limit)) } : input;
}

export function registerTools(server: Server): vscode.Disposable[] {
  return toolDefinitions.map((definition) =>
    vscode.lm.registerTool<Input>(editorToolName(definition), {
      prepareInvocation: ({ input = {} }) => ({
        invocationMessage: new vscode.MarkdownString(definition.title + subjectOf(input)),
        confirmationMessages: writes(definition, input) ? confirmationOf(definition, input) : undefined,
      }),
      async invoke({ input = {}, tokenizationOptions }, token) {
        const limited = withinBudget(definition, input, tokenizationOptions?.tokenBudget);
        // A model that names a budget has asked for a result of that size.
        const maxBytes = input.budget ? undefined : copilotResultBytes;
        const { text } = await runForAgent(server, definition, limited, maxBytes, token);
        return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
      },
    }),
  );
}
