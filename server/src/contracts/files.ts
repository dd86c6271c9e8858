import type { Replica } from '../resolve/codebase';
import { isTestPath } from '../workspace/file-roles';
import type { PublicFile, UnreadFile } from './detections';
import { foreignCode } from './file-scanner';
import { hasContracts } from './included';
import { siteAt } from './model';

/** The folders that web frameworks and bundlers serve as they are. */
const publicFolder = /^.*?\/(?:public|static|wwwroot|webapp|META-INF\/resources)(\/.*)$/;

/** What the list of files says about contracts: which are served as they are, and which could not be read whole. */
export function noteworthyFiles(codebase: Replica): (PublicFile | UnreadFile)[] {
  const { files, graph } = codebase;
  const found: (PublicFile | UnreadFile)[] = [];
  for (const { key, repo, path } of files.values()) {
    if (!hasContracts(codebase, repo)) continue;
    const { status = 'indexed' } = graph.file(key) ?? {};
    const served = publicFolder.exec(key)?.[1];
    if ((served === undefined && status === 'indexed') || isTestPath(path) || foreignCode.test(path)) continue;
    const site = siteAt(key, 1);
    // Public files are mostly other people's minified scripts, which nobody expects to be read.
    if (served !== undefined && status !== 'partial') found.push({ type: 'public', site, path: served });
    else found.push({ type: 'unread', site, isSkipped: status === 'skipped' });
  }
  return found.sort((a, b) => (a.site.key < b.site.key ? -1 : 1));
}
