/** The ranks at which each variant found the answers; 0 is a miss. */
export class Ranks {
  private readonly byVariant = new Map<string, number[]>();

  add(variant: string, rank: number) {
    this.byVariant.set(variant, [...(this.byVariant.get(variant) ?? []), rank]);
  }

  print() {
    const rows = [...this.byVariant].map(([variant, ranks]) => {
      const mean = (of: (rank: number) => number) =>
        ranks.reduce((sum, rank) => sum + (rank && of(rank)), 0) / ranks.length;
      const within = (limit: number) => `${(100 * mean((rank) => Number(rank <= limit))).toFixed(0)}%`;
      return [
        variant,
        { cases: ranks.length, first: within(1), 'first five': within(5), MRR: +mean((rank) => 1 / rank).toFixed(3) },
      ];
    });
    console.table(Object.fromEntries(rows));
  }
}

/** The weights as they are, and without each group of signals. */
export function ablations<Weights>(weights: Weights, groups: Record<string, Partial<Weights>>): [string, Weights][] {
  const none = Object.assign({}, weights, ...Object.values(groups));
  const each = Object.entries(groups).map(([name, off]): [string, Weights] => [
    `without ${name}`,
    { ...weights, ...off },
  ]);
  return [['all signals', weights], ...each, ['without all of these', none]];
}
