import type { Cart } from './cart';
import { placeOrder } from './orders-api';

/** Orders what is in the cart, and returns the text of the receipt. */
export async function checkout(cart: Cart): Promise<string> {
  if (cart.total() === 0) throw new Error('The cart is empty.');
  const order = await placeOrder(cart.lines);
  return `Order ${order.id}: ${(cart.total() / 100).toFixed(2)}`;
}
