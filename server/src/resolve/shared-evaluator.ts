import { Evaluator } from './evaluator';
import type { RecordedProject } from './project';

/** Facts and query results that an evaluator may gather before a new one takes over, at about 150 bytes each. */
const maxSize = 1_500_000;

/** One evaluator for a run of files, so that they share its query results. Valid until a symbol changes. */
export class SharedEvaluator {
  private evaluator: Evaluator | undefined;

  constructor(private readonly createProject: () => RecordedProject) {}

  forNextFile(): Evaluator {
    if (this.evaluator && this.evaluator.size > maxSize) this.reset();
    return (this.evaluator ??= new Evaluator(this.createProject()));
  }

  /** Needed after an exception, which leaves queries unfinished. */
  reset(): void {
    this.evaluator = undefined;
  }
}
