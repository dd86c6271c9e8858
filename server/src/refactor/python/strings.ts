/** The ways in which text, rather than an import, can reach a Python module. */
import { writableKeys, type Drafts } from '../drafts';
import { stemOf } from '../modules/modules';
import type { Place } from '../modules/reassignment';
import { Refusal } from '../plan';
import { escaped, lineOf } from '../syntax';
import type { ModuleNames } from './module-names';

/** The offsets at which a text imports the module, runs it, or names something of it as in `app:main`. */
export function mentionsOf(module: string, name: string, text: string): number[] {
  const stem = escaped(stemOf(module));
  const pattern = new RegExp(
    `from [\\w.]*\\b${stem} import\\b|import [\\w., (]{0,200}\\b${stem}\\b|\\b${stem}(?:[.:]${name}|\\.py)\\b|%run ${stem}\\b`,
    'g',
  );
  return [...text.replace(/\\[nt]/g, '  ').matchAll(pattern)].map(({ index }) => index);
}

/** Such as `patch('pkg.a.name')`, or `patch(f'{MODULE}.name')` in a file that spells the module out. */
export function patchedByString(drafts: Drafts, names: ModuleNames, module: string, name: string): Place | undefined {
  const [absolute, stem] = [names.absolute(module), stemOf(module)];
  const call = new RegExp(
    `(?:patch|setattr|delattr)\\(\\s*(?:target=)?(?:f?['"]([\\w.{}]+)|[\\w.]+ ?\\+ ?['"])\\.${name}['"]|patch\\.multiple\\(\\s*['"]([\\w.]+)['"][^)]*\\b${name}=`,
    'g',
  );
  for (const draft of drafts.matching((text) => text.includes(stem) && text.search(call) >= 0)) {
    for (const found of draft.text.matchAll(call)) {
      const owner = found.at(1) ?? found.at(2) ?? '{}';
      const isMeant = owner.includes('{')
        ? draft.text.includes(absolute)
        : owner === absolute ||
          (`.${owner}`.endsWith(`.${stem}`) && (names.moduleOf(owner, draft.key) ?? module) === module);
      if (isMeant) return { draft, at: { start: found.index, end: found.index } };
    }
  }
  return undefined;
}

/** Refuses if a string in code or configuration is the dotted path of the name. */
export function assertNotQuoted(drafts: Drafts, module: string, name: string): void {
  const { codebase } = drafts;
  const quoted = new RegExp(`(?:['"]|= ?)${escaped(module)}[.:]${name}(?:\\.[\\w.]+)?(?:['"]|$)`, 'm');
  for (const key of writableKeys(codebase).filter((one) => /\.(?:py|toml|cfg|ini|ya?ml)$/.test(one))) {
    const text = codebase.readText(key) ?? '';
    const found = text.includes(module) ? quoted.exec(text) : null;
    const isCode = found && key.endsWith('.py') && !/^(['"]).*\1$/.test(found[0]);
    if (found && !isCode)
      throw new Refusal(
        key,
        lineOf(text, found.index),
        `this string may name ${name}, and what reads it cannot be proved`,
      );
  }
}

/** Why code may look the name up at run time. `module` is the dotted name of `key`. */
export function dynamicUse(drafts: Drafts, key: string, module: string, name: string): string | undefined {
  const own = drafts.codebase.readText(key) ?? '';
  const lookup = new RegExp(`\\bglobals\\(\\)|\\bsys\\.modules\\[__name__\\]|\\beval\\(|>>> .*\\b${name}\\b`, 'g');
  const declaration = drafts
    .get(key)
    .root.children.find((node) => (node.child('definition') ?? node).child('name')?.text === name);
  const inside = [...own.matchAll(lookup)].find(
    ({ index }) => !declaration || index < declaration.start || index > declaration.end,
  );
  if (inside) return `${key}:${lineOf(own, inside.index)} may look it up by name`;
  // The whole name, the name within its package, or the package with a computed ending.
  const parent = escaped(module.slice(0, module.lastIndexOf('.') + 1));
  const forms = [`${escaped(module)}['"]`, `\\.${escaped(stemOf(key))}['"]`, ...(parent ? [`${parent}['"{%]`] : [])];
  const named = new RegExp(`['"](?:${forms.join('|')})`);
  const loader = new RegExp(`import_module|__import__|sys\\.modules|run_module|attr\\([^()]*['"]${name}['"]`);
  const user = drafts.matching((text) => named.test(text) && loader.test(text)).at(0);
  return user && `${user.key} may look it up by name`;
}
