import type { CartLine } from './cart';
import { ServiceClient } from './service-client';

export interface Order {
  id: string;
  status: string;
}

const orders = new ServiceClient('http://orders:8080');

export function placeOrder(lines: CartLine[]): Promise<Order> {
  return orders.send('POST', '/api/orders', { lines });
}

export function cancelOrder(id: string): Promise<Order> {
  // Broken on purpose: the order service cancels with POST.
  return orders.send('DELETE', `/api/orders/${id}/cancel`);
}
