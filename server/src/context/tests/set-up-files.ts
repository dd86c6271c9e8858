// The files that a runner loads for tests which do not import them.
import type { SourceFile } from '../../graph/model';
import { familyOfDialect } from '../../languages';
import { folderOf, isInside } from '../../languages/kit/paths';
import type { Codebase } from '../../resolve/codebase';
import { roleOf } from '../../search/file-role';
import { holdsTests, isScript, sharedFile } from './conventions';
import { anyOf, filesAbove, textOf } from './runner';

const scriptConfig = /^((vite|vitest|jest)\.config\.\w+|\.mocharc\.\w+|package\.json)$/;
const sharedGroup = /\bshared_(?:examples(?:_for)?|context)[ (]+(?:(["'])(.+?)\1|:(\w+))/g;

/** The test files that a file's set-up code runs for, apart from those that import it. */
export function filesSetUpBy(codebase: Codebase, file: SourceFile): SourceFile[] {
  const isServed = servedBy(codebase, file);
  if (!isServed) return [];
  return codebase.graph.files().filter((other) => {
    const isAlike = familyOfDialect(other.language) === familyOfDialect(file.language);
    return isAlike && other !== file && roleOf(other) === 'test' && other.symbols.length > 0 && isServed(other);
  });
}

function servedBy(codebase: Codebase, file: SourceFile): ((other: SourceFile) => boolean) | undefined {
  if (file.language === 'go') return ({ key }) => folderOf(key) === folderOf(file.key);
  const folder = configuredIn(codebase, file) ?? (sharedFile.test(file.path) ? folderOf(file.key) : undefined);
  if (folder !== undefined) return ({ key }) => isInside(key, folder);
  if (file.language !== 'ruby') return undefined;
  // RSpec's shared examples and contexts are asked for by name.
  const names = [...textOf(codebase, file.key).matchAll(sharedGroup)].map((match) => match.at(2) ?? match[3]);
  if (names.length === 0) return undefined;
  const use = new RegExp(`(_like|include_examples|include_context)[ (]+["':]${anyOf(names)}(?!\\w)`);
  return ({ repo, key }) => repo === file.repo && use.test(textOf(codebase, key));
}

/** The folder of the configuration that names a test helper, as `setupFiles` and `--require` do. */
function configuredIn(codebase: Codebase, file: SourceFile): string | undefined {
  const isRuby = file.language === 'ruby';
  if (roleOf(file) !== 'test' || !(isRuby || isScript(file))) return undefined;
  const config = filesAbove(codebase, file.key, isRuby ? /^\.rspec$/ : scriptConfig).find((key) => {
    // RSpec puts `spec` on the load path.
    const path = file.key.slice(folderOf(key).length + 1).replace(/^spec\/(?=.*\.rb$)|\.\w+$/g, '');
    return new RegExp(`(?<![\\w-])${anyOf([path])}(\\.\\w+)?(?![\\w./-])`).test(textOf(codebase, key));
  });
  return config === undefined || holdsTests(codebase, file) ? undefined : folderOf(config);
}
