import { groupBy } from '../protocol/group-by';
import { splitWords, stem } from '../search/words';

/** A reader looks at this many doubtful lines for one name. More are mostly about its namesakes. */
const maxDoubtfulLines = 5;

/** A member that has lost its name. */
export interface LostMember {
  name: string;
  /** The name of its type. */
  owner: string;
}

/**
 * Where only its name ties many lines to a lost member, keeps those that also have a word of its type's name, as
 * `user.title` has for `UserProfile.title`. A place with no member is always kept.
 */
export function withoutNamesakes<Place>(
  places: Place[],
  describe: (place: Place) => { members: LostMember[]; text: () => string },
): { kept: Place[]; leftOut: LostMember[] } {
  const described = places.map((place) => ({ place, ...describe(place) }));
  const byName = groupBy(described, ({ members }) => members.at(0)?.name ?? '');
  const termsIn = (text: string): string[] => splitWords(text).map(stem);
  const isKept = ({ members, text }: (typeof described)[number]): boolean => {
    if (members.length === 0 || (byName.get(members[0].name)?.length ?? 0) <= maxDoubtfulLines) return true;
    const written = new Set(termsIn(text().replaceAll(members[0].name, ' ')));
    return members.some(({ owner }) => termsIn(owner).some((term) => written.has(term)));
  };
  const verdicts = groupBy(described, isKept);
  return {
    kept: (verdicts.get(true) ?? []).map(({ place }) => place),
    leftOut: (verdicts.get(false) ?? []).map(({ members }) => members[0]),
  };
}
