/** Attributes in the markup of Vue, Svelte and Astro, where one written name may be both a prop and a variable. */
import type { Edit } from '../plan';

export const isComponentFile = (key: string): boolean => /\.(?:vue|svelte|astro)$/.test(key);

/** Whether an attribute may start here. */
function isInTag(text: string, at: number): boolean {
  if (text.lastIndexOf('<script', at) > text.lastIndexOf('</script', at)) return false;
  let before = text.slice(Math.max(0, at - 4000), at).replace(/="[^"]*"/g, '');
  for (let longer = ''; longer !== before;) [longer, before] = [before, before.replace(/\{[^{}]*\}/g, '')];
  return /<[A-Za-z][^<>{"]*\s$/.test(before);
}

/** Whether the name at `start` is that of an attribute, with a value or without. */
export function isAttributeName(text: string, start: number): boolean {
  const prefix = /(?:[\w-]*:|\{)?$/.exec(text.slice(Math.max(0, start - 20), start))?.[0] ?? '';
  return isInTag(text, start - prefix.length);
}

/** For `{name}`, `bind:name` and `:name`: the edit that keeps the attribute's name and gives it the variable `to`. */
export function spelledOut(key: string, text: string, start: number, name: string, to: string): Edit | undefined {
  if (!isComponentFile(key) || !isAttributeName(text, start)) return undefined;
  const end = start + name.length;
  if (text[start - 1] === '{')
    return text[end] === '}' ? { start: start - 1, end: end + 1, text: `${name}={${to}}` } : undefined;
  const isBound = /\s(?:v-bind|bind|class|style)?:$/.test(text.slice(Math.max(0, start - 10), start));
  if (!isBound || !/[\s/>]/.test(text[end])) return undefined;
  return { start, end, text: key.endsWith('.vue') ? `${name}="${to}"` : `${name}={${to}}` };
}
