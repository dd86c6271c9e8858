import { expect, test } from 'vitest';
import { workspaces } from './support';

const open = workspaces();

async function impact(symbol: string, files: Record<string, string>, input = {}) {
  const { call } = await open(Object.fromEntries(Object.entries(files).map(([name, text]) => [`r/${name}`, text])));
  return call('change_impact', { symbols: [symbol], ...input });
}

async function checkCommands(symbol: string, files: Record<string, string>, ...commands: string[]) {
  expect((await impact(symbol, files)).data.testCommands).toEqual(commands);
}

const prices = { 'pyproject.toml': '', 'shop.py': 'def price():\n    return 1\n' };
const unrelated = 'def test_other():\n    pass\n';

test('follows a test client from a fixture to the handler', () =>
  checkCommands(
    'price',
    {
      ...prices,
      'main.py': `from fastapi import FastAPI\nfrom shop import price\napp = FastAPI()
@app.get("/price")\ndef show():\n    return price()\n@app.get("/name")\ndef name():\n    return ""\n`,
      'tests/conftest.py': `import pytest\nfrom fastapi.testclient import TestClient\nfrom main import app
@pytest.fixture\ndef api():\n    return TestClient(app)\n`,
      'tests/test_http.py': `def test_price(api):\n    api.get("/price")\ndef test_name(api):\n    api.get("/name")\n`,
    },
    'python -m pytest tests/test_http.py::test_price',
  ));

test('a request whose start is unknown proves a route only if no other ends like it', async () => {
  const request = (path: string) =>
    `from fastapi.testclient import TestClient\nfrom main import app\ndef test_it(book_url):\n    TestClient(app).get(${path})\n`;
  const files = {
    'main.py': `from fastapi import FastAPI\napp = FastAPI()\n@app.get("/account/delete")\ndef close():\n    pass
@app.get("/books/{id}/delete")\ndef discard(id):\n    pass\n@app.get("/books/{id}/export")\ndef export(id):\n    pass\n`,
    'tests/test_a.py': request('book_url + "/delete"'),
    'tests/test_b.py': request('"/account/delete"'),
    'tests/test_c.py': request('book_url + "/export"'),
  };
  expect((await impact('close', files)).data.tests).toMatchObject([
    { path: 'tests/test_b.py', proved: true },
    { path: 'tests/test_a.py', proved: false },
  ]);
  expect((await impact('export', files)).data.tests).toMatchObject([{ path: 'tests/test_c.py', proved: true }]);
});

test('a fixture counts for the tests that ask for it, and an autouse one for all of its folder', async () => {
  const fixture = (mark: string) =>
    `import pytest, shop\n@pytest.fixture${mark}\ndef cost():\n    return shop.price()\n`;
  await checkCommands(
    'price',
    {
      ...prices,
      'tests/auto/conftest.py': fixture('(autouse=True)'),
      'tests/auto/deep/test_a.py': unrelated,
      'tests/asked/conftest.py': fixture('(autouse=False)'),
      'tests/asked/test_b.py': `class TestB:\n    def test_cost(self, cost):\n        pass\n${unrelated}`,
      'tests/test_c.py': unrelated,
    },
    'python -m pytest tests/auto/deep/test_a.py tests/asked/test_b.py::TestB::test_cost',
  );
});

test("a helper that the runner's configuration loads counts for all tests of its package", () =>
  checkCommands(
    'price',
    {
      'web/vitest.config.ts': `export default { test: { setupFiles: ['./test/support/env.ts'] } };`,
      'web/cart.ts': 'export function price() {}',
      'web/test/support/env.ts': `import { price } from '../../cart';\nbeforeEach(() => price());`,
      'web/test/a.test.ts': `it('any', () => {});`,
      'api/vitest.config.ts': '',
      'api/b.test.ts': `it('any', () => {});`,
    },
    '(cd web && npx vitest run test/a.test.ts)',
  ));

test("RSpec's shared examples count for the files that ask for them", () =>
  checkCommands(
    'price',
    {
      '.rspec': '--require spec_helper',
      'lib/cart.rb': 'class Cart\n  def self.price; end\nend\n',
      'spec/support/priced.rb': `shared_examples 'priced' do\n  it('costs') { Cart.price }\nend\n`,
      'spec/bill_spec.rb': `describe 'bills' do\n  it_behaves_like 'priced'\nend\n`,
      'spec/gift_spec.rb': `describe 'gifts' do\n  it_behaves_like 'priceless'\nend\n`,
    },
    'rspec spec/bill_spec.rb',
  ));

test('set-up methods and cases of a base class count for its subclasses', async () => {
  const { data } = await impact('price', {
    ...prices,
    'tests/base.py': `import shop, unittest\nclass Base(unittest.TestCase):\n    def setUp(self):\n        shop.price()
class Checks:\n    def test_price(self):\n        shop.price()\n`,
    'tests/test_a.py': `from tests.base import Base\nclass A(Base):\n    def test_a(self):\n        pass\n${unrelated}`,
    'tests/test_b.py': `from tests.base import Checks\nclass TestB(Checks):\n    pass\n`,
  });
  expect(data.testCommands).toEqual(['python -m pytest tests/test_b.py tests/test_a.py::A::test_a']);
});

test('a test that only an unproved site or an operator ties to the change is listed as possible, and last', async () => {
  const { data, text } = await impact('price', {
    'shop.py': `${prices['shop.py']}class Bag:\n    def __len__(self):\n        return price()\n    def worth(self):\n        return price()\n`,
    'test_a.py': 'import shop\ndef test_len():\n    assert shop.Bag()\n',
    'test_b.py': 'def test_worth(thing):\n    thing.worth()\n',
    'test_c.py': 'import shop\ndef test_price():\n    shop.price()\n',
  });
  expect(data.tests.map(({ path, proved }) => `${path} ${proved}`)).toEqual([
    'test_c.py true',
    'test_a.py false',
    'test_b.py false',
  ]);
  expect(text).toMatch(/test_b.py:2 test_worth \(2 steps\) \(possible\)/);
});

test('names the changed code that no test reaches, and says when one may', async () => {
  const { data, text } = await impact('Bag', {
    'shop.py': `class Bag:\n    def add(self):\n        pass\n    def drop_all(self):\n        pass\ndef clear():\n    Bag().drop_all()\n`,
    'test_a.py': 'import shop\ndef test_add():\n    shop.Bag().add()\n',
  });
  expect(data.untested).toMatchObject([{ name: 'drop_all', possible: false }]);
  expect(text).toContain('no test is proved to reach\nr/shop.py:4 Bag.drop_all');
  const loose = await impact('drop_all', {
    'shop.py': 'class Bag:\n    def drop_all(self):\n        pass\n',
    'test_a.py': 'def test_drop(thing):\n    thing.drop_all()\n',
  });
  expect(loose.data.untested).toMatchObject([{ name: 'drop_all', possible: true }]);
});

test('the tests of a removed function are those that reach a use of it', async () => {
  const { call, write } = await open(
    {
      'r/shop.py': `${prices['shop.py']}def name():\n    return ""\n`,
      'r/cart.py': 'import shop\ndef total():\n    return shop.price()\n',
      'r/test_a.py': `import cart\ndef test_total():\n    cart.total()\n${unrelated}`,
      'r/test_b.py': `import shop\ndef test_price():\n    shop.price()\n${unrelated}`,
    },
    { git: true },
  );
  await write({ 'r/shop.py': 'def name():\n    return ""\n' });
  const { data } = await call('change_impact');
  expect(data.testCommands).toEqual(['python -m pytest test_b.py::test_price test_a.py::test_total']);
  expect(data.untested).toEqual([]);
});

test.each([
  ['exports.price = function () { return 1; };', `const { price } = require('./shop');`],
  ['module.exports = function () { return 1; };', `const price = require('./shop');`],
  ['export default () => { return 1; };', `import price from './shop';`],
])('an edit in %s is one of that function, not of its file', async (source, imports) => {
  const { call, write } = await open(
    {
      'r/package.json': '{ "scripts": { "test": "mocha" } }',
      'r/shop.js': source,
      'r/a.test.js': `${imports}\nit('costs', () => price());\nit('other', () => {});`,
    },
    { git: true },
  );
  await write({ 'r/shop.js': source.replace('1', '2') });
  expect((await call('change_impact')).data.testCommands).toEqual([`npx mocha a.test.js --grep '(^| )(costs)$'`]);
  // Its own name is nothing to those who import it.
  await write({ 'r/shop.js': source.replace(/(function )?\(\)( =>)?/, 'function worth()') });
  expect((await call('change_impact')).data.unfinished).toEqual([]);
});

test('either definition of a function that depends on the platform may be the one that runs', async () => {
  const files = {
    'shop.py':
      'import os\nif os.name == "nt":\n    def price():\n        pass\nelse:\n    def price():\n        pass\n',
    'test_a.py': 'import shop\ndef test_price():\n    shop.price()\n',
  };
  for (const line of [3, 6])
    expect((await impact(`shop.py:${line}`, files)).data.tests).toMatchObject([{ path: 'test_a.py' }]);
});

test('of the tests that may reach a hook, one that names it comes first, and remote ones follow', async () => {
  const { data } = await impact('visit_sum', {
    'walk.py': 'class Walker:\n    def visit_sum(self):\n        pass\n',
    'shop.py': `from walk import Walker\ndef price():\n    Walker()\nclass Bag:\n    def __len__(self):\n        price()\n`,
    'test_a.py': 'import shop\ndef test_bag():\n    shop.Bag()\n',
    'test_b.py': 'import shop\ndef test_price():\n    shop.price()\n',
    'test_c.py': 'import shop\ndef test_price():\n    assert shop.price() == "visit_sum"\n',
  });
  expect(data.tests.map(({ path }) => path)).toEqual(['test_c.py', 'test_b.py', 'test_a.py']);
});

test('code that is registered with a framework may be reached, although no route to a test is known', async () => {
  const { data } = await impact('guard', {
    'app.ts': `import express from 'express';\nfunction guard() {}\nexpress().use(guard);`,
  });
  expect(data.untested).toMatchObject([{ name: 'guard', possible: true }]);
});

test('finds a test however far away it is, also through a method that many types implement', async () => {
  const many = (line: (i: number) => string) => Array.from({ length: 14 }, (_, i) => line(i)).join('\n');
  const { data } = await impact('step0', {
    'steps.ts': `export function step0() {}\n${many((i) => `export function step${i + 1}() { step${i}(); }`)}
export interface Job { run(): void }\n${many((i) => `export class Job${i} implements Job { run() { ${i ? '' : 'step14()'} } }`)}`,
    'jobs.test.ts': `import type { Job } from './steps';\nexport const check = (job: Job) => job.run();`,
  });
  expect(data.tests).toMatchObject([{ path: 'jobs.test.ts', distance: 16, proved: false }]);
});

test("a Go suite's method is run by the test function that is given the suite", async () => {
  const { data } = await impact('Price', {
    'go.mod': 'module shop',
    'cart.go': 'package shop\nfunc Price() {}',
    'order_test.go': 'package shop\nfunc (s *Orders) TestCost() { Price() }',
    'suite_test.go': `package shop\nimport ("testing"; "github.com/stretchr/testify/suite")\ntype Orders struct{ suite.Suite }
func TestOrders(t *testing.T) { suite.Run(t, new(Orders)) }\nfunc TestOther(t *testing.T) {}`,
  });
  expect(data.tests).toMatchObject([{ proved: true }]);
  expect(data.testCommands).toEqual([`go test . -run '^(TestOrders)$'`]);
});

test('a Django project without pytest is tested by manage.py', () =>
  checkCommands(
    'price',
    {
      ...prices,
      'manage.py': '',
      'app/tests.py': `import shop\nfrom django.test import TestCase\nclass A(TestCase):
    def test_a(self):\n        shop.price()\n    def test_b(self):\n        pass\n`,
    },
    'python manage.py test app.tests.A.test_a',
  ));

test('each package of a monorepo gets its own runner, folder and options', () => {
  const spec = (body: string) => `import { price } from '../../price';\n${body}\nit('other', () => {});`;
  return checkCommands(
    'price.ts#price',
    {
      'package.json': '{ "devDependencies": { "mocha": "*" } }',
      'price.ts': 'export function price() {}',
      'apps/api/package.json': '{ "scripts": { "test": "tsc && jest --config=unit.json --coverage" } }',
      'apps/api/[id].spec.ts': spec(`it('costs $1', () => price());`),
      'apps/web/vitest.config.ts': '',
      'apps/web/a.test.ts': spec('beforeEach(() => price());'),
    },
    `(cd apps/api && npx jest --runTestsByPath './[id].spec.ts' --config unit.json -t '(^| )(costs \\$1)$')`,
    '(cd apps/web && npx vitest run a.test.ts)',
  );
});

const java = {
  'core/src/main/java/shop/Cart.java': 'package shop; public class Cart { public static int price() { return 1; } }',
  'core/src/test/java/shop/OrderTest.java': `package shop;\nclass OrderTest {
    @Test void costs() { Cart.price(); }\n@Test void other() {}
    @Nested class Empty { @BeforeEach void fill() { Cart.price(); }\n@Test void isFree() {} } }`,
};

test('Maven runs a module from its reactor', () =>
  checkCommands(
    'price',
    { ...java, 'pom.xml': '<project><modules><module>core</module></modules></project>', 'core/pom.xml': '<project/>' },
    `mvn test '-Dtest=shop.OrderTest#costs,shop.OrderTest$Empty#isFree' -pl ./core -am -Dsurefire.failIfNoSpecifiedTests=false`,
  ));

test("Gradle runs a project's task through the wrapper", () =>
  checkCommands(
    'price',
    { ...java, 'settings.gradle': "include 'core'", gradlew: '', 'core/build.gradle': '' },
    `./gradlew :core:test --tests shop.OrderTest.costs --tests 'shop.OrderTest$Empty.isFree'`,
  ));

test("Gradle finds a project without a build file, and JUnit 4's cases with parameters", () =>
  checkCommands(
    'price',
    {
      ...java,
      'build.gradle': '',
      'core/src/test/java/shop/OrderTest.java': `package shop;\n@RunWith(Parameterized.class)\npublic class OrderTest {
        @Test public void costs() { Cart.price(); }\n@Test public void other() {} }`,
    },
    `gradle :core:test --tests shop.OrderTest.costs --tests 'shop.OrderTest.costs[*]'`,
  ));

test("Maven's separators in a Kotlin name do not split it", () =>
  checkCommands(
    'price',
    {
      'pom.xml': '<project/>',
      'src/main/kotlin/Cart.kt': 'fun price() = 1',
      'src/test/kotlin/OrderTest.kt':
        'class OrderTest {\n  @Test\n  fun `adds a+b, twice`() { price() }\n\n  @Test\n  fun other() {}\n}\n',
    },
    `mvn test '-Dtest=OrderTest#adds a?b? twice'`,
  ));

test("a script's variables and Node flags are kept, unless a shell or a terminal would read them", () =>
  checkCommands(
    'price.js#price',
    {
      'package.json': JSON.stringify({
        scripts: {
          test: 'cross-env TZ=UTC DB=$DB node --experimental-vm-modules node_modules/jest/bin/jest.js -c "a\u001b[2J"',
        },
      }),
      'price.js': 'export function price() {}',
      'a.test.js': `import { price } from './price';\nit('costs', () => price());`,
    },
    'env NODE_OPTIONS=--experimental-vm-modules TZ=UTC npx jest --runTestsByPath a.test.js',
  ));

test('Cargo searches all test crates where the manifest names them itself', () =>
  checkCommands(
    'price',
    {
      'Cargo.toml': '[package]\nname = "shop"\nautotests = false\n[[test]]\nname = "all"\npath = "tests/root.rs"',
      'src/lib.rs': 'pub fn price() {}',
      'tests/root.rs': 'mod orders;\n#[test]\nfn whole() { shop::price(); }',
      'tests/orders.rs': '#[test]\nfn costs() { shop::price(); }',
    },
    'cargo test --tests -- orders::costs whole',
  ));

test('dotnet filters a project by full names', () =>
  checkCommands(
    'Price',
    {
      'Shop.Tests/Shop.Tests.csproj': '<Project/>',
      'Shop.Tests/Orders.cs': `namespace Shop.Tests;\npublic class Orders {
        [Fact] public void Costs() { Cart.Price(); }\n[Theory] public void Sums(int n) { Cart.Price(); }
        [Fact] public void CostsLess() {} }`,
      'Shop.Tests/Sizes.cs': `namespace Shop.Tests;\n[TestFixture(1)] public class Sizes {
        [Test] public void Fits() { Cart.Price(); }\n[Test] public void Other() {} }`,
      'Shop.Tests/Bills.cs': `namespace Shop.Tests { public class Bills {
        public Bills() { Cart.Price(); }\n[Fact] public void Any() {} } }`,
      'Cart.cs': 'namespace Shop;\npublic class Cart { public static int Price() => 1; }',
    },
    `(cd Shop.Tests && dotnet test --filter 'FullyQualifiedName=Shop.Tests.Orders.Costs|FullyQualifiedName~Shop.Tests.Orders.Sums|FullyQualifiedName~Shop.Tests.Bills.|FullyQualifiedName~Shop.Tests.Sizes')`,
  ));

test('Cargo runs unit and integration tests by their paths', () =>
  checkCommands(
    'price',
    {
      'Cargo.toml': '[package]\nname = "shop"',
      'src/lib.rs': 'pub mod cart;',
      'src/cart.rs': `pub fn price() {}\n#[cfg(test)]\nmod tests {\n#[test]\nfn costs() { super::price(); }\n#[test]\nfn other() {}\n}`,
      'tests/api.rs': '#[test]\nfn whole() { shop::cart::price(); }',
    },
    'cargo test --lib -- --exact cart::tests::costs',
    'cargo test --test=api -- --exact whole',
  ));

test('PHPUnit filters by class and method', () =>
  checkCommands(
    'price',
    {
      'composer.json': '{}',
      'Cart.php': '<?php class Cart { static function price() {} }',
      'tests/OrderTest.php': `<?php namespace Tests;\nclass OrderTest {\nfunction test_costs() { \\Cart::price(); }
        /** @test */\nfunction pays() { \\Cart::price(); }\nfunction test_other() {} }`,
    },
    `vendor/bin/phpunit --filter '/^((Tests\\\\OrderTest)::(test_costs|pays)\\b)/' tests/OrderTest.php`,
  ));

test('RSpec takes the lines of examples', () =>
  checkCommands(
    'price',
    {
      Gemfile: '',
      'lib/cart.rb': 'class Cart\n  def self.price; end\nend\n',
      'spec/order_spec.rb': `describe 'orders' do\n  it 'costs' do\n    Cart.price\n  end\n  it 'other' do\n  end\nend\n`,
    },
    'bundle exec rspec spec/order_spec.rb:2',
  ));

test('the text gives whole commands for the best files when all would not fit', async () => {
  const tests = Array.from({ length: 60 }, (_, i) => [
    `tests/test_number_${i}.py`,
    'import shop\ndef test_it():\n    shop.price()\n',
  ]);
  const { data, text } = await impact('price', { ...prices, ...Object.fromEntries(tests) }, { budget: 800 });
  expect(data.testCommands[0].split(' ')).toHaveLength(63);
  expect(text).toMatch(/## Test commands for the first 15 files.*\npython -m pytest( tests\S+\.py){15}$/m);
});
