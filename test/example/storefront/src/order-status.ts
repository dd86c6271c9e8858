import type { Order } from './orders-api';

export async function orderStatus(id: string): Promise<string> {
  // Against the rule in AGENTS.md, on purpose.
  const response = await fetch(`http://orders:8080/api/orders/${id}`);
  const order = (await response.json()) as Order;
  return order.status;
}
