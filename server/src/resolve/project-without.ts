import type { FileFacts } from '../facts/facts';
import type { Program } from './program';
import { RecordedProject } from './project';

/**
 * The workspace as if some packages were not open in it. Their names then resolve to the same external paths as when
 * they are absent or installed, which is what contract detectors and rule checks match.
 */
export class ProjectWithout extends RecordedProject {
  protected override readonly scope: string;

  constructor(program: Program, folders: readonly string[]) {
    super(program, folders);
    this.scope = `without ${folders.join(' ')}: `;
  }

  override facts(key: string): FileFacts | undefined {
    return this.isVisible(key) ? super.facts(key) : undefined;
  }

  override hasFile(key: string): boolean {
    return this.isVisible(key) && super.hasFile(key);
  }

  override hasFolder(key: string): boolean {
    return this.isVisible(key) && super.hasFolder(key);
  }

  override readText(key: string): string | undefined {
    return this.isVisible(key) ? super.readText(key) : undefined;
  }

  override filesIn(folder: string): readonly string[] {
    return this.isVisible(folder) ? super.filesIn(folder) : [];
  }

  override filesNamed(baseName: string): readonly string[] {
    return super.filesNamed(baseName).filter((key) => this.isVisible(key));
  }

  override manifests(baseName: string): { key: string; text: string }[] {
    return super.manifests(baseName).filter(({ key }) => this.isVisible(key));
  }
}
