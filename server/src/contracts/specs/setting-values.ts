import { isPublicHost, publicPart } from '../addresses';

const secretName = /secret|passw|pwd|token|credential|private|jaas|webhook|dsn|(?<!routing[._-]?)key$/i;
const hostName = /(host|hostname|addr|address|endpoint|service|server|url|uri|target)s?$/i;
const pathName = /(path|prefix|url|uri|base|root|endpoint)$/i;
const topicName = /topic|queue|subject|channel|exchange|routing|destination/i;

/**
 * The part of a configured value that matching needs: an address without its credentials and query, or a topic's
 * name. Anything else, and anything named as a secret is, gives undefined and is never stored.
 */
export function usableValue(name: string, written: string): string | undefined {
  if (secretName.test(name) || written.length > 300) return undefined;
  const value = written.trim().replace(/^(["'])(.*)\1$/, '$2');
  const url = /^((?:https?|lb|wss?|grpc):\/\/)(?:.*@)?([^/?#]*)([^?#]*)/.exec(value);
  // A queue's URL ends with its name, after the number of its account.
  const queue = /^https?:\/\/[^/]*\/(?:queue|\d{12})\/([\w.-]+)$/.exec(value)?.[1];
  if (queue && /queue|sqs/i.test(name)) return queue;
  if (url) {
    const path = isPublicHost(url[2].replace(/:\d+$/, '')) ? publicPart(url[3]) : url[3];
    return url[1] + url[2] + path;
  }
  if (!/^[\w./:${}*#>-]+$/.test(value) || value.includes('://')) return undefined;
  if (value.startsWith('/')) return pathName.test(name) || topicName.test(name) ? value : undefined;
  return hostName.test(name) || topicName.test(name) ? value : undefined;
}
