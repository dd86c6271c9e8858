import { groupBy } from '../../protocol/group-by';

/** More neighbours than this on one side of a symbol are gathered into folds. */
const mostShown = 12;
/** So are more implementations than this of one called method. */
const mostImplementations = 2;

export interface Fold<Member> {
  id: string;
  name: string;
  kind: 'repository' | 'folder' | 'file' | 'implementations' | 'more';
  /** Empty if the members are in several repositories. */
  repo: string;
  members: Member[];
}

export interface Folded<Member> {
  shown: Member[];
  folds: Fold<Member>[];
}

/** Gathers members by repository, folder or file until few are left. The ids of the folds start with `prefix`. */
export function fold<Member extends { steps: string[]; implemented?: string }>(
  members: Member[],
  prefix: string,
  unfolded: ReadonlySet<string>,
): Folded<Member> {
  const result: Folded<Member> = { shown: [], folds: [] };

  function offer(made: Omit<Fold<Member>, 'repo'>, open: () => void): void {
    if (made.members.length === 1) return void result.shown.push(made.members[0]);
    if (unfolded.has(made.id)) return open();
    result.folds.push({ ...made, repo: sharedSteps(made.members).at(0) ?? '' });
  }

  function place(some: Member[], prefix: string): void {
    if (some.length <= mostShown) return void result.shown.push(...some);
    const shared = sharedSteps(some);
    const inOneFile = shared.length === some[0].steps.length;
    const groups = inOneFile
      ? some.map((member) => [member])
      : [...groupBy(some, (member) => member.steps[shared.length]).values()].sort((a, b) => b.length - a.length);
    placePage(groups, shared, 0, prefix);
  }

  function placePage(groups: Member[][], shared: string[], start: number, prefix: string): void {
    const end = groups.length - start <= mostShown ? groups.length : start + mostShown - 1;
    for (const group of groups.slice(start, end)) {
      const steps = sharedSteps(group);
      const kind = steps.length === group[0].steps.length ? 'file' : shared.length === 0 ? 'repository' : 'folder';
      const name = kind === 'repository' ? steps[0] : steps.slice(Math.max(1, shared.length)).join('/');
      offer({ id: `${prefix} ${steps.join('/')}`, name, kind, members: group }, () => place(group, prefix));
    }
    if (end === groups.length) return;
    const id = `${prefix} ${shared.join('/')} from ${end}`;
    offer({ id, name: 'More', kind: 'more', members: groups.slice(end).flat() }, () =>
      placePage(groups, shared, end, prefix),
    );
  }

  const byMethod = [...groupBy(members, (member) => member.implemented)];
  const crowds = byMethod.filter(([name, some]) => name !== undefined && some.length > mostImplementations);
  place(
    members.filter((member) => !crowds.some(([name]) => name === member.implemented)),
    prefix,
  );
  for (const [name = '', some] of crowds) {
    const id = `${prefix} implementing ${name}`;
    offer({ id, name, kind: 'implementations', members: some }, () => place(some, id));
  }
  return result;
}

function sharedSteps([first, ...others]: { steps: string[] }[]): string[] {
  const differs = first.steps.findIndex((step, i) => others.some(({ steps }) => steps[i] !== step));
  return differs < 0 ? first.steps : first.steps.slice(0, differs);
}
