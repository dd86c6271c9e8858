export interface CartLine {
  sku: string;
  quantity: number;
  priceCents: number;
}

export class Cart {
  readonly lines: CartLine[] = [];

  add(line: CartLine): void {
    this.lines.push(line);
  }

  /** The price of everything in the cart, in cents. */
  total(): number {
    return this.lines.reduce((sum, line) => sum + line.quantity * line.priceCents, 0);
  }
}
