import type { Engine } from '../../engine/engine';
import type { Marks } from '../../protocol/messages-explorer';
import { isGeneratedPath, isProtoStubPath, isTestPath } from '../../workspace/file-roles';
import { packOf } from '../../workspace/repositories';

export const isGenerated = (path: string): boolean => isGeneratedPath(path) || isProtoStubPath(path);

export function marksOf({ repositories }: Engine, { repo, path }: { repo: string; path: string }): Marks {
  return {
    role: isTestPath(path) ? 'test' : isGenerated(path) ? 'generated' : undefined,
    remote: packOf(repositories, repo) && true,
  };
}
