import { Flag, has, type Decl, type FileFacts } from '../../facts/facts';
import { baseNameOf } from '../kit/paths';
import type { Reader } from '../kit/reader';

// A name may be declared once for each platform or set of build tags. Edges lead to the version of the usual build.

/** Declared in a file that a `//go:build` line leaves out of the usual build. */
const LeftOut = Flag.FirstOfLanguage << 1;

const isUsualTag = (tag: string): boolean => /^(linux|unix|amd64|gc|cgo|go1\.\d+)$/.test(tag);
const platforms = new Set(
  `aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows zos
  386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm`.split(/\s+/),
);
/** Parentheses and negations that are worked out; real constraints have two or three. */
const maxNesting = 20;

function holdsUsually(constraint: string): boolean {
  const holds = (flat: string): string => (flat.split('||').some((all) => !all.includes('0')) ? '1' : '0');
  let text = constraint.replace(/[\w.]+/g, (tag) => (isUsualTag(tag) ? '1' : '0')).replaceAll(' ', '');
  for (let step = 0; step < maxNesting; step++) {
    text = text
      .replace(/!([01])/g, (_, bit) => (bit === '1' ? '0' : '1'))
      .replace(/\(([^()!]*)\)/g, (_, flat: string) => holds(flat));
  }
  return holds(text) === '1';
}

/** Flags the declarations of a file that has just been read. */
export function markLeftOut(reader: Reader): void {
  const heading = reader.source.slice(0, reader.tree.root.first?.start);
  const older = [...heading.matchAll(/^\/\/ \+build (.+)/gm)].map(([, line]) =>
    line.trim().replaceAll(' ', '||').replaceAll(',', '&&'),
  );
  const current = /^\/\/go:build (.+)/m.exec(heading)?.[1];
  if ((current ? [current] : older).every(holdsUsually)) return;
  for (const decl of reader.facts.decls) if (!has(decl, Flag.Local)) decl.flags |= LeftOut;
}

const suffixesOf = (file: FileFacts): string[] =>
  baseNameOf(file.path)
    .slice(0, -'.go'.length)
    .split('_')
    .slice(1)
    .filter((suffix) => suffix !== 'test');

const isUsual = (decl: Decl): boolean =>
  !has(decl, LeftOut) && suffixesOf(decl.file).every((suffix) => !platforms.has(suffix) || isUsualTag(suffix));

/** The versions of one name, with that of the user's own platform first. */
export function byBuild(versions: readonly Decl[], from: FileFacts): Decl[] {
  const own = suffixesOf(from).filter((suffix) => platforms.has(suffix));
  const rank = (decl: Decl): number =>
    decl.file === from
      ? 0
      : own.length > 0 && suffixesOf(decl.file).some((suffix) => own.includes(suffix))
        ? 1
        : isUsual(decl)
          ? 2
          : 3;
  return [...versions].sort((a, b) => rank(a) - rank(b));
}
