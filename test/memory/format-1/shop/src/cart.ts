export function total(prices: number[], rate: number): number {
  const sum = prices.reduce((a, b) => a + b, 0);
  return Math.round(sum * (1 + rate));
}
