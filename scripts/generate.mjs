// Writes what derives from the tool definitions: their entries in package.json, and the reference in docs/tools.md.
// With --check it writes nothing, and fails if either is out of date.
import fs from 'node:fs';
import path from 'node:path';
import esbuild from 'esbuild';
import prettier from 'prettier';
import { readJson, root } from './set-up.mjs';

const marker = '<!-- The rest is written by `npm run generate` from server/src/protocol/tools. -->';
const effects = { reads: 'Only reads.', writes: 'Adds data.', destroys: 'May change or remove data.' };
// Descriptions are short because an agent pays for each word, so the reference points to the page that explains a tool.
const pages = {
  context: ['smart_context', 'repo_map'],
  search: ['search_symbols'],
  changes: ['change_impact'],
  'text-search': ['search_text'],
  indexing: ['index_status'],
  unused: ['find_unused'],
  contracts: ['contracts'],
  memories: ['store_memory', 'query_memories', 'surface_memories'],
  rules: ['rules'],
  refactoring: ['move_symbol', 'inline_symbol', 'rename_symbol'],
};

async function loadDefinitions() {
  const contents = "export * from './json-schema'; export * from './index';";
  const { outputFiles } = await esbuild.build({
    stdin: { contents, resolveDir: path.join(root, 'server/src/protocol/tools') },
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
}

function manifestWith(tools) {
  const manifest = readJson('package.json');
  manifest.contributes ??= {};
  manifest.contributes.languageModelTools = tools.map(({ name, title, description, inputSchema }) => ({
    name: `clew_${name}`,
    displayName: title,
    toolReferenceName: name,
    canBeReferencedInPrompt: true,
    // The setting's other value offers the same tools through MCP.
    when: "config.clew.agentTools == 'extension'",
    tags: ['clew'],
    userDescription: description,
    modelDescription: description,
    inputSchema,
  }));
  return `${JSON.stringify(manifest, undefined, 2)}\n`;
}

function describeType(schema) {
  const number = (value) => value.toLocaleString('en-US');
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(', ');
  if (schema.type === 'array')
    return `list${schema.maxItems ? ` of up to ${number(schema.maxItems)}` : ''}: ${describeType(schema.items)}`;
  if (schema.type === 'integer' && schema.maximum < Number.MAX_SAFE_INTEGER)
    return `${number(schema.minimum)} to ${number(schema.maximum)}`;
  if (schema.type === 'string' && schema.maxLength) return `text, up to ${number(schema.maxLength)} characters`;
  return schema.type === 'string' ? 'text' : schema.type;
}

function describeTool({ name, description, effect, input }) {
  const { properties, required = [] } = input.toJSONSchema({ io: 'input' });
  const rows = Object.entries(properties).map(([key, schema]) => {
    const notes = [schema.description, schema.default !== undefined && `Default: \`${schema.default}\``].filter(
      Boolean,
    );
    return `| \`${key}\`${required.includes(key) ? ' (required)' : ''} | ${describeType(schema)} | ${notes.join('. ')} |`;
  });
  const table = ['| Argument | Value | Notes |', '| --- | --- | --- |', ...rows].join('\n');
  const page = Object.keys(pages).find((key) => pages[key].includes(name));
  const more = page ? ` See [${page}.md](${page}.md).` : '';
  return `### \`${name}\`\n\n${description} ${effects[effect]}${more}\n\n${table}`;
}

async function referenceWith(definitions) {
  const file = path.join(root, 'docs/tools.md');
  const [introduction] = fs.readFileSync(file, 'utf8').split(marker);
  const text = [introduction.trimEnd(), marker, ...definitions.map(describeTool)].join('\n\n');
  return prettier.format(text, { ...(await prettier.resolveConfig(file)), filepath: file });
}

const { describeTools, toolDefinitions } = await loadDefinitions();
const generated = {
  'package.json': manifestWith(describeTools()),
  'docs/tools.md': await referenceWith(toolDefinitions),
};
for (const [name, content] of Object.entries(generated)) {
  const file = path.join(root, name);
  // Git may check files out with CRLF.
  if (fs.readFileSync(file, 'utf8').replaceAll('\r\n', '\n') === content) continue;
  if (process.argv.includes('--check')) {
    console.error(`${name} does not match the tool definitions. Run: npm run generate`);
    process.exitCode = 1;
  } else {
    fs.writeFileSync(file, content);
    console.log(`Wrote ${name}`);
  }
}
