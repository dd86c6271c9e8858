import type { EdgeStyle, Scene } from './scene';

const arrows: Record<EdgeStyle, string> = {
  exact: '-->',
  inferred: '-.->',
  dispatch: '-.->',
  contract: '==>',
  request: '-->',
  http: '-->',
  grpc: '==>',
  graphql: '-->',
  message: '-.->',
  setting: '-.->',
  broken: '--x',
  uses: '-->',
  catalogue: '-.->',
  table: '-.->',
  cycle: '==>',
  forbidden: '--x',
};

/** Mermaid reads HTML and Markdown in labels; its numeric entities keep such characters as text. */
const quoted = (text: string): string =>
  `"${text.replace(/[^\p{L}\p{N} ./:,(){}-]/gu, (sign) => `#${sign.codePointAt(0)};`)}"`;

export function toMermaid(scene: Scene): string {
  const keys = new Map(scene.nodes.map((node, i) => [node.id, `n${i}`]));
  const lines = ['flowchart LR'];
  [...new Set(scene.nodes.map((node) => node.group))].forEach((group, i) => {
    const members = scene.nodes
      .filter((node) => node.group === group)
      .map(
        ({ id, label, detail, tone }) => `${keys.get(id)}[${quoted(tone === 'fold' ? `${label} (${detail})` : label)}]`,
      );
    if (group === undefined) lines.push(...members.map((member) => `  ${member}`));
    else lines.push(`  subgraph g${i}[${quoted(group)}]`, ...members.map((member) => `    ${member}`), '  end');
  });
  for (const { from, to, style, label = style === 'dispatch' ? style : undefined } of scene.edges) {
    lines.push(`  ${keys.get(from)} ${arrows[style]}${label ? `|${quoted(label)}|` : ''} ${keys.get(to)}`);
  }
  return `${lines.join('\n')}\n`;
}
