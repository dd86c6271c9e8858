import { afterAll, expect, test } from 'vitest';
import { exampleRoots, tour } from '../example/tour.mjs';
import { sandbox } from '../support/clew-process';

const clew = sandbox();
afterAll(() => clew.close());

const expected = {
  callers: ['inventory/inventory/server.py:15', 'inventory/tests/test_ledger.py:6'],
  chain: [
    'checkout reaches showLowStockBadge',
    'http::POST::/api/orders',
    'grpc::shop.inventory.Inventory::Reserve',
    'topic::stock.low',
  ],
  contracts: ['storefront/src/orders-api.ts:17', '/api/orders/{id}/cancel'],
  rules: ['storefront/src/order-status.ts:5', 'ServiceClient'],
  context: ['LOW_STOCK_THRESHOLD'],
};

test.each(tour)('npm start: $question', ({ command, status = 0 }) => {
  const result = clew.run([...command, ...exampleRoots.flatMap((root) => ['--root', root])]);
  for (const part of expected[command[0]]) expect(result.stdout).toContain(part);
  expect(result).toMatchObject({ status, stderr: '' });
});
