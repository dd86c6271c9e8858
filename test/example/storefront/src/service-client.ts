const timeoutMs = 5000;

/** The one way to call another service. */
export class ServiceClient {
  constructor(private readonly baseUrl: string) {}

  async send<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    const response = await fetch(this.baseUrl + path, {
      method,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(timeoutMs),
    });
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}`);
    return (await response.json()) as Reply;
  }
}
