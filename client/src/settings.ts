import * as vscode from 'vscode';

export const embeddingsKeySecret = 'embeddings.apiKey';
/** The origins that have a token. They are listed apart, so that those who have none never meet the keyring. */
const tokenOriginsKey = 'registryTokenOrigins';
const tokenSecretOf = (origin: string): string => `registry.token ${origin}`;

/** An empty token removes the origin's. */
export async function storeRegistryToken(
  context: vscode.ExtensionContext,
  origin: string,
  token: string,
): Promise<void> {
  const others = context.globalState.get<string[]>(tokenOriginsKey, []).filter((one) => one !== origin);
  await context.globalState.update(tokenOriginsKey, token ? [...others, origin] : others);
  await (token ? context.secrets.store(tokenSecretOf(origin), token) : context.secrets.delete(tokenSecretOf(origin)));
}

export const setting = <Value>(name: string): Value | undefined => vscode.workspace.getConfiguration('clew').get(name);

/** The `clew.*` settings for the server. Embeddings send code elsewhere, so they are the user's own values only. */
export async function readSettings(context: vscode.ExtensionContext): Promise<Record<string, unknown>> {
  const all = vscode.workspace.getConfiguration().get<object>('clew');
  const [provider, url, model] = ['provider', 'url', 'model'].map(
    (name) => setting<string>(`embeddings.${name}`) || undefined,
  );
  // Reading a secret can prompt for the keyring, which those who use no provider should never see.
  const apiKey = provider === 'openai' ? await context.secrets.get(embeddingsKeySecret) : undefined;
  const registryTokens: Record<string, string | undefined> = {};
  for (const origin of context.globalState.get<string[]>(tokenOriginsKey, []))
    registryTokens[origin] = await context.secrets.get(tokenSecretOf(origin));
  return { ...JSON.parse(JSON.stringify(all ?? {})), embeddings: { provider, url, model, apiKey }, registryTokens };
}
