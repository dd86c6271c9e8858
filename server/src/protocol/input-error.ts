/** The caller's input is at fault. The message names the cause and is shown as it is; the command line exits with 2. */
export class InputError extends Error {}
