// Runs the printed commands with the real runners. Each test that runs leaves its mark in a log.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { workspaces } from './support';

const open = workspaces();
const modules = path.resolve(import.meta.dirname, '../../node_modules');

async function marksOfRun(symbol: string, files: Record<string, string>, install = ''): Promise<string[]> {
  const { call, engine } = await open(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`r/${name}`, text])),
  );
  const { data } = await call('change_impact', { symbols: [symbol] });
  const [{ root }] = engine.repositories;
  const log = path.join(root, 'marks.log');
  fs.symlinkSync(modules, path.join(root, 'node_modules'));
  const env = { ...process.env, MARKS: log, npm_config_offline: 'true' };
  execFileSync('sh', ['-ec', [install, ...data.testCommands].join('\n')], { cwd: root, env, stdio: 'pipe' });
  return fs.readFileSync(log, 'utf8').trim().split('\n').sort();
}

const head = `import fs from 'node:fs';\nimport { price } from './price.js';
const mark = (text) => fs.appendFileSync(process.env.MARKS, text + '\\n');\n`;

test.skipIf(process.platform === 'win32').each([
  ['vitest', `import { beforeEach, describe, it } from 'vitest';\n`],
  ['mocha', ''],
])(
  '%s runs the listed tests and no other, whatever their names hold',
  async (runner, imports) => {
    const marks = await marksOfRun('price.js#price', {
      'package.json': JSON.stringify({ type: 'module', scripts: { test: `SHOP=open ${runner}` } }),
      '.mocharc.json': '{ "spec": "./*.test.js" }',
      'price.js': 'export function price() {}',
      "-it's $(odd).test.js": `${imports}${head}describe('cart', () => {
        it("costs (a+b) isn't \`$HOME\`", () => { price(); mark('named'); });
        it('costs aab', () => mark('wrong'));
      });`,
      'escaped.test.js': String.raw`${imports}${head}it('isn\'t \u00e9', () => { price(); mark('escaped'); });
        it('other', () => {});`,
      'computed.test.js': `${imports}${head}it(\`costs \${1 + 1}\`, () => { price(); mark('computed'); });
        it('other', () => {});`,
      'whole.test.js': `${imports}${head}beforeEach(() => { price(); });\nit('any', () => mark(process.env.SHOP));`,
      '[not] whole.test.js': `${imports}${head}it('any', () => mark('wrong'));`,
    });
    expect(marks).toEqual(['computed', 'escaped', 'named', 'open']);
  },
  60_000,
);

test.skipIf(process.platform === 'win32')(
  'go runs the listed tests from their module, and all of a package whose TestMain is affected',
  async () => {
    const mark = `func mark(t *testing.T) {
      f, _ := os.OpenFile(os.Getenv("MARKS"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
      f.WriteString(t.Name() + "\\n")\n}\n`;
    const marks = await marksOfRun('Price', {
      'my shop/go.mod': 'module shop\n\ngo 1.19\n',
      'my shop/cart.go': 'package shop\nfunc Price() {}\n',
      'my shop/cart_test.go': `package shop\nimport ("os"; "testing")\n${mark}func fill() { Price() }
func TestCost(t *testing.T) { fill(); mark(t) }\nfunc TestCostless(t *testing.T) { mark(t) }\n`,
      'my shop/pay/main_test.go': `package pay\nimport ("os"; "shop"; "testing")
func TestMain(m *testing.M) { shop.Price(); os.Exit(m.Run()) }\n`,
      'my shop/pay/pay_test.go': `//go:build slow && !short\n
package pay\nimport ("os"; "testing")\n${mark}func TestPay(t *testing.T) { mark(t) }\n`,
      'my shop/pay/other_test.go': `//go:build windows\n\npackage pay\nfunc mark() {}\n`,
    });
    expect(marks).toEqual(['TestCost', 'TestPay']);
  },
  120_000,
);

const lacks = (...command: string[]): boolean =>
  process.platform === 'win32' || spawnSync(command[0], command.slice(1)).status !== 0;

test.skipIf(lacks('python', '-m', 'pytest', '--version'))(
  'pytest runs the listed tests with all their parameters',
  async () => {
    const marks = await marksOfRun('price', {
      'pytest.ini': '',
      'shop.py': 'def price():\n    pass\n',
      '-odd/test_cart.py': `import os, pytest, shop
def mark(text):\n    print(text, file=open(os.environ["MARKS"], "a"), flush=True)
class TestCart:
    @pytest.mark.parametrize("size", ["big", "small"])
    def test_cost(self, size):\n        shop.price()\n        mark(size)
    def test_costless(self):\n        mark("wrong")\n`,
    });
    expect(marks).toEqual(['big', 'small']);
  },
  60_000,
);

test.skipIf(lacks('cargo', '--version'))(
  'cargo runs the listed tests of a crate',
  async () => {
    const marks = await marksOfRun('price', {
      'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': 'pub mod cart;',
      'src/cart/mod.rs': `pub fn price() {}\n#[cfg(test)]\nmod tests {
        #[test]\nfn cost() { super::price(); std::fs::write(std::env::var("MARKS").unwrap(), "cost").unwrap(); }
        #[test]\nfn costless() { panic!(); }\n}`,
    });
    expect(marks).toEqual(['cost']);
  },
  120_000,
);

test.skipIf(lacks('rspec', '--version'))(
  'RSpec runs the listed examples',
  async () => {
    const marks = await marksOfRun('price', {
      'lib/cart.rb': 'class Cart\n  def self.price; end\nend\n',
      "spec/it's odd_spec.rb": `require 'cart'\ndef mark(text) = File.write(ENV['MARKS'], "#{text}\\n", mode: 'a')
describe 'orders' do\n  it 'costs' do\n    Cart.price\n    mark 'first'\n  end\n  it('costs') { mark 'wrong' }
  context 'when empty' do\n    it('costs') { Cart.price; mark 'second' }\n  end\nend\n`,
    });
    expect(marks).toEqual(['first', 'second']);
  },
  60_000,
);

test.skipIf(lacks('phpunit', '--version'))(
  'PHPUnit runs the listed tests of several files, with all their data sets',
  async () => {
    const testClass = (name: string, body: string) => `<?php namespace Tests;\nrequire_once 'Cart.php';
class ${name} extends \\PHPUnit\\Framework\\TestCase {
function mark($text) { $this->assertNotFalse(file_put_contents(getenv('MARKS'), "$text\\n", FILE_APPEND)); }\n${body} }`;
    const marks = await marksOfRun(
      'price',
      {
        'composer.json': '{}',
        'Cart.php': '<?php class Cart { static function price() {} }',
        'tests/OrderTest.php': testClass(
          'OrderTest',
          `static function sizes() { return [['big'], ['small']]; }
          /** @dataProvider sizes */\nfunction test_cost($size) { \\Cart::price(); $this->mark($size); }
          function test_costless() { $this->mark('wrong'); }`,
        ),
        'tests/BillTest.php': testClass(
          'BillTest',
          `function setUp(): void { \\Cart::price(); }\nfunction test_any() { $this->mark('whole'); }`,
        ),
        'tests/BigBillTest.php': testClass('BigBillTest', `function test_cost() { $this->mark('wrong'); }`),
      },
      'mkdir -p vendor/bin; ln -s "$(command -v phpunit)" vendor/bin',
    );
    expect(marks).toEqual(['big', 'small', 'whole']);
  },
  60_000,
);
