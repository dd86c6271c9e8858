import v8 from 'node:v8';

let isSet = false;

/** For work that leaves much garbage. By itself V8 lets the heap grow to four times what is in use before it collects. */
export function collectGarbageSooner(): void {
  if (isSet) return;
  isSet = true;
  v8.setFlagsFromString('--heap-growing-percent=25');
  // Bytecode is saved at the exit, and the next run can use it only if the flags were those that it starts with.
  process.prependListener('exit', () => v8.setFlagsFromString('--heap-growing-percent=0'));
}
