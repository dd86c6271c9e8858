import type { ListedRule } from '../../protocol/tools/rules';
import { oneLine, shortened } from '../memory/render';

const briefLength = 400;

/** One line with its source, and without its examples. */
export function ruleLine({ text, repo, path, line, heading }: ListedRule): string {
  return oneLine(
    `Rule (${repo}/${path}:${line}, ${heading}): ${shortened(oneLine(text.split('\n```')[0]), briefLength)}`,
  );
}
