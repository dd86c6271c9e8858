import { Kafka } from 'kafkajs';

const kafka = new Kafka({ clientId: 'storefront', brokers: ['kafka:9092'] });
export const badges = new Map<string, string>();

/** Tells shoppers that a product is about to sell out. */
export function showLowStockBadge(sku: string, left: number): void {
  badges.set(sku, `Only ${left} left`);
}

export async function followStock(): Promise<void> {
  const consumer = kafka.consumer({ groupId: 'storefront' });
  await consumer.connect();
  await consumer.subscribe({ topic: 'stock.low' });
  await consumer.run({
    eachMessage: async ({ message }) => {
      const { sku, left } = JSON.parse(String(message.value));
      showLowStockBadge(sku, left);
    },
  });
}
