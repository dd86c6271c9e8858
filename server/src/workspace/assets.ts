import path from 'node:path';

/** A file that ships beside the bundles. Code that runs from source, as tests do, finds it in the last build. */
export function assetPath(...names: string[]): string {
  const runsFromSource = __filename.endsWith('.ts');
  return path.join(runsFromSource ? path.resolve(__dirname, '../../../dist') : __dirname, ...names);
}
