export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Such as `ENOENT`. */
export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** The result, or undefined if it throws: for files that may vanish or be closed to us at any moment. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
