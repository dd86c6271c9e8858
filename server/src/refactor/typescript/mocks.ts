import { stemOf } from '../modules/modules';
import type { Place } from '../modules/reassignment';
import { descendants, lineage, unquoted } from '../syntax';
import { mockCall } from './imports';
import type { TypeScriptModules } from './modules';

/** Where a test replaces a whole module. */
export function mockOf(modules: TypeScriptModules, module: string): Place | undefined {
  if (!modules.drafts.codebase.files.has(module)) return undefined;
  return modules.drafts.get(module).memo('mock', () => {
    const mayMock = (text: string): boolean =>
      /[mM]ock|td\.replace|proxyquire|rewire/.test(text) && text.includes(stemOf(module));
    for (const draft of modules.drafts.matching(mayMock)) {
      const at = descendants(draft.root).find((node) => {
        // `proxyquire('./user', { './a': stub })` names it in a key, and `rewire('./a')` reaches its locals.
        const call =
          node.type === 'string'
            ? lineage(node)
                .slice(0, 6)
                .find((one) => one.type === 'call_expression' && one.first?.text !== 'import')
            : undefined;
        const callee = call?.first?.text ?? '';
        const isFirst =
          call?.child('arguments')?.first?.end === node.end || /^import\(/.test(node.parent?.parent?.text ?? '');
        if (/^(?:proxyquire|esmock)\b/.test(callee) && node.field === 'key')
          return stemOf(unquoted(node)) === stemOf(module);
        return (
          isFirst &&
          (mockCall.test(callee) || callee === 'rewire') &&
          modules.specifiers.moduleOf(unquoted(node), draft.key) === module
        );
      });
      if (at) return { draft, at };
    }
    return undefined;
  });
}
