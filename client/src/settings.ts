import * as vscode from 'vscode';

export const embeddingsKeySecret = 'embeddings.apiKey';

export const setting = <Value>(name: string): Value | undefined => vscode.workspace.getConfiguration('clew').get(name);

/** The `clew.*` settings for the server. Embeddings send code elsewhere, so they are the user's own values only. */
export async function readSettings(context: vscode.ExtensionContext): Promise<Record<string, unknown>> {
  const all = vscode.workspace.getConfiguration().get<object>('clew');
  const [provider, url, model] = ['provider', 'url', 'model'].map(
    (name) => setting<string>(`embeddings.${name}`) || undefined,
  );
  // Reading a secret can prompt for the keyring, which those who use no provider should never see.
  const apiKey = provider === 'openai' ? await context.secrets.get(embeddingsKeySecret) : undefined;
  return { ...JSON.parse(JSON.stringify(all ?? {})), embeddings: { provider, url, model, apiKey } };
}
