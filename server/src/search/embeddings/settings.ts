export interface Provider {
  kind: 'ollama' | 'openai';
  /** The endpoint itself. */
  url: URL;
  model: string;
  apiKey?: string;
}

const defaults = {
  ollama: { url: 'http://localhost:11434', path: '/api/embed', model: 'all-minilm' },
  openai: { url: 'https://api.openai.com/v1', path: '/embeddings', model: 'text-embedding-3-small' },
};

/**
 * The provider that the user chose in the editor's settings, or else in the environment. The two are never mixed, so a
 * key meant for one server cannot go to another. A string says why the choice cannot be used.
 */
export function providerOf(settings: unknown, environment: NodeJS.ProcessEnv): Provider | string | undefined {
  const given: Record<string, unknown> = { ...(typeof settings === 'object' ? settings : {}) };
  const { CLEW_EMBEDDINGS_PROVIDER, CLEW_EMBEDDINGS_URL, CLEW_EMBEDDINGS_MODEL, CLEW_EMBEDDINGS_KEY } = environment;
  const isOn = (provider: unknown): boolean => Boolean(provider) && provider !== 'off';
  const { provider, url, model, apiKey } = isOn(given.provider)
    ? given
    : {
        provider: CLEW_EMBEDDINGS_PROVIDER,
        url: CLEW_EMBEDDINGS_URL,
        model: CLEW_EMBEDDINGS_MODEL,
        apiKey: CLEW_EMBEDDINGS_KEY,
      };
  if (!isOn(provider)) return undefined;
  if (provider !== 'ollama' && provider !== 'openai') return 'the provider must be ollama, openai or off';
  const text = (value: unknown): string | undefined => (typeof value === 'string' && value.trim()) || undefined;
  const address = text(url) ?? defaults[provider].url;
  const endpoint = URL.canParse(address) ? new URL(address) : undefined;
  if (!endpoint || !/^https?:$/.test(endpoint.protocol)) return 'the url must start with http:// or https://';
  if (endpoint.username || endpoint.password) return 'the url must not hold a user name or password';
  if (/[^!-~]/.test(text(apiKey) ?? '')) return 'the key has characters that a header cannot carry';
  const { path } = defaults[provider];
  const base = endpoint.pathname.replace(/\/+$/, '');
  endpoint.pathname = base.endsWith(path) ? base : base + path;
  return { kind: provider, url: endpoint, model: text(model) ?? defaults[provider].model, apiKey: text(apiKey) };
}
