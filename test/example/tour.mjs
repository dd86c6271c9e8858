import path from 'node:path';

export const exampleRoots = ['storefront', 'orders', 'inventory'].map((name) => path.join(import.meta.dirname, name));

/** What `npm start` asks. A check that finds the example's deliberate faults exits with 1. */
export const tour = [
  { question: 'Who calls this method?', command: ['callers', 'StockLedger.take'] },
  {
    question: 'How does a checkout end in a low-stock badge, over HTTP, gRPC and Kafka?',
    command: ['chain', 'checkout', 'showLowStockBadge'],
  },
  { question: 'Which API contracts are broken?', command: ['contracts', 'check'], status: 1 },
  { question: "Which code breaks the team's rules?", command: ['rules', 'check'], status: 1 },
  {
    question: 'What does an agent need for this task?',
    command: ['context', 'make the low stock threshold depend on the product', '--budget', '700'],
  },
];
