import { test } from 'vitest';
import { expectEdges } from '../support/markers';

test('PHP: namespaces, traits, comments as types, and Composer', () =>
  expectEdges({
    'money/composer.json': '{ "name": "acme/money" }',
    'money/Tax.php': '<?php namespace Money; class Tax { static function of(): static {} function round() {} }',
    'other/Cart.php': '<?php namespace App; class Cart { function total() {} }',
    'shop/composer.json': '{ "require": { "acme/money": "^1" } }',
    'shop/Cart.php':
      '<?php namespace App; trait Logs { function log() {} } class Cart { use Logs; function total() {} }',
    'shop/Till.php': `<?php namespace App;
      use Money as M;
      class Till extends Cart {
        /** @param Cart[] $carts */
        function close(array $carts, $anything) {
          foreach ($carts as $cart) $cart->total(); // -> shop/Cart.php#Cart.total (inferred)
          $this->log(); // -> Logs.log
          parent::total(); // -> Cart.total
          M\\Tax::of()->round(); // -> Tax.of, Tax.round
          $anything->total(); // -> ?total
          if ($anything instanceof Cart) $anything->total(); // -> Cart.total
          count($carts); // -> none
        }
      }`,
  }));

test('Ruby: reopened classes, lexical constants, mixins and accessors', () =>
  expectEdges({
    'shop/lib/shop/cart.rb': 'module Shop\n class Cart\n  include Logs\n  def total; end\n end\nend',
    'shop/lib/shop/more.rb': 'class Shop::Cart\n def weigh; end\nend\nmodule Logs\n def log; end\nend',
    'other/cart.rb': 'module Shop\n class Cart\n  def lost; end\n end\nend',
    'shop/lib/shop/till.rb': `module Shop
      class Till < Cart
        attr_reader :cart
        def initialize
          @cart = Cart.new # -> cart.rb#Shop.Cart
        end
        def total(anything)
          cart.weigh # -> Shop.Till.cart, Shop.Cart.weigh (inferred)
          log # -> Logs.log
          super # -> Shop.Cart.total
          anything.total # -> ?total
          lost # -> ?lost
        end
      end
    end`,
  }));

test('Swift: labels, closures, optional binding, implicit members and protocols', () =>
  expectEdges({
    'shop/Sources/Shop/Cart.swift': `protocol Payer { func pay() }
      extension Payer { func tip() {} }
      struct Cart { static func empty() -> Cart { Cart() }
        func add(item: Int) {}
        func add(gift: Int) {}
        func each(_ visit: (Cart) -> Void) {} }
      enum Step { case full(Cart) }`,
    'shop/Sources/Shop/Till.swift': `class Till: Payer {
        var carts: [Cart] = []
        #if DEBUG
        func pay() {} // => overrides Payer.pay
        #endif
        func take(_ cart: Cart?, step: Step) {
          guard let cart else { return }
          cart.add(gift: 1) // -> Cart.add~2
          cart.add(other: 1) // -> ?add
          cart.each { $0.add(item: 1) } // -> Cart.each, Cart.add
          carts.first?.add(item: 1) // -> Cart.add
          take(.empty(), step: step) // -> Till.take, Cart.empty
          tip() // -> Payer.tip
          switch step { case .full(let full): full.add(item: 1) } // -> Cart.add
        }
      }`,
  }));

test('Dart: packages, prefixes, parts and cascades', () =>
  expectEdges({
    'shop/pubspec.yaml': 'name: shop',
    'shop/lib/shop.dart': "export 'src/cart.dart';",
    'shop/lib/src/cart.dart': "part 'tax.dart';\nclass Cart { Cart.empty(); void add() {} }",
    'shop/lib/src/tax.dart': "part of 'cart.dart';\nFuture<Cart> load() async => Cart.empty(); // -> Cart.empty",
    'shop/bin/main.dart': `import 'package:shop/shop.dart' as shop;
      void main() async {
        final cart = await shop.load(); // -> load
        cart..add(); // -> Cart.add
        print(cart); // -> none
      }`,
  }));

test('Elixir: aliases, imports, pipes and arity', () =>
  expectEdges({
    'shop/lib/cart.ex': 'defmodule Shop.Cart do\n def add(a), do: a\n def add(a, b), do: b\n defp secret, do: 1\nend',
    'shop/lib/till.ex': `defmodule Shop.Till do
      alias Shop.{Cart}
      import Shop.Cart
      def close(cart) do
        cart |> Cart.add(1) # -> Shop.Cart.add~2
        add(cart) # -> Shop.Cart.add
        Enum.map(cart, &Cart.add/1) # -> none
        secret() # -> ?secret
      end
    end`,
  }));

test('Lua: modules, methods and metatables', () =>
  expectEdges({
    'shop/lua/shop/cart.lua': `local Cart = {}
      Cart.__index = Cart
      local function round() end
      function Cart.new() return setmetatable({}, Cart) end
      function Cart:total()
        round() -- -> round
        self.new() -- -> Cart.new
      end
      return Cart`,
    'shop/init.lua': `local Cart = require("shop.cart")
      Cart.new():total() -- -> Cart.new, Cart.total (inferred)
      round() -- -> none`,
  }));

test('Bash: sourced files, and programs that a test replaces', () =>
  expectEdges({
    'shop/lib/log.sh': 'say() { :; }',
    'shop/lib/other.sh': 'say() { :; }\nclean_up() { :; }\ngit() { :; }',
    'shop/bin/run.sh': `source "$(dirname "$0")/../lib/log.sh"
      say hello # -> log.sh#say
      trap clean_up EXIT # -> clean_up (inferred)
      git status # -> ?git
      ls # -> none`,
  }));

test('Bash: a name in camel case is a function, also where its file is sourced by another', () =>
  expectEdges({
    'shop/lib/helpers.sh': 'addShelf() { :; }\nrestock() { :; }\nopenTill() { :; }',
    'shop/lib/other.sh': 'openTill() { :; }',
    'shop/modules/fruit.sh': `addShelf fruit # -> addShelf (inferred)
      restock # -> ?restock
      openTill # -> ?openTill`,
  }));

test('Swift: a new value of a library type picks the overload for that type, and no overload is guessed', () =>
  expectEdges({
    'shop/Till.swift': `func scan(_ value: String?) {}
      func scan(_ value: NSImage) {}
      func scan(_ value: URL) {}
      func use(image: NSImage) {
        let url = URL(fileURLWithPath: "/a")
        scan(url) // -> scan~3
        scan(NSImage(named: "a")!) // -> scan~2
        scan(image) // -> scan~2
        scan("a") // -> scan
        scan(url.standardized) // -> ?scan
      }`,
  }));

test('PHP: @property gives its type to a property that is not declared', () =>
  expectEdges({
    'shop/Services.php': `<?php namespace App;
      class Cart { function total() {} }
      class Till { function total() {} }
      /**
       * @property Cart $cart The open one.
       * @property-read Till[] $tills
       * @property Cart $declared
       */
      class Services { public Till $declared; }
      class MoreServices extends Services {}`,
    'shop/use.php': `<?php namespace App;
      function close(MoreServices $services) {
        $services->cart->total(); // -> Cart.total
        $services->tills[0]->total(); // -> Till.total
        $services->declared->total(); // -> Till.total
        $services->other->total(); // -> ?total
      }`,
  }));

test('Ruby: described_class is the innermost class that is described', () =>
  expectEdges({
    'shop/lib/cart.rb': 'class Cart\n def self.open; end\n def total; end\nend\nclass Till\n def self.open; end\nend',
    'shop/spec/cart_spec.rb': `RSpec.describe Cart do
        describe "#total" do
          it "adds" do
            described_class.open # -> Cart.open
            cart = described_class.new # -> Cart
            cart.total # -> Cart.total (inferred)
          end
        end
        describe Till do
          it { described_class.open } # -> ?it, Till.open
        end
      end
      RSpec.shared_examples "a store" do
        described_class.open # -> ?open
      end`,
  }));

test('Ruby: helpers that RSpec is configured to include, by the type of the spec', () =>
  expectEdges({
    'shop/spec/support/helpers.rb': `module Requests\n def log_in; end\nend
      module Pages\n def log_in; end\nend
      module Carts\n def fill_cart; end\nend
      module Slow\n def wait; end\nend
      RSpec.configure do |config|
        config.include Carts
        config.include Requests, type: :request
        config.include(Pages, type: :system)
        config.include Slow, :slow
      end`,
    'shop/spec/requests/cart_spec.rb': `RSpec.describe "carts" do
        it "fills" do
          log_in # -> Requests.log_in (inferred)
          fill_cart # -> Carts.fill_cart (inferred)
          wait # -> ?wait
        end
        context "in a browser", type: :system do
          log_in # -> Pages.log_in (inferred)
        end
      end
      fill_cart # -> ?fill_cart`,
    'shop/spec/models/cart_spec.rb': 'describe "carts" do\n log_in # -> ?log_in\nend',
    'other/spec/cart_spec.rb': 'describe "carts" do\n fill_cart # -> ?fill_cart\nend',
  }));
