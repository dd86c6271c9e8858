import { describe, test } from 'vitest';
import { expectEdges } from '../support/markers';

const project = (items = '') => `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>${items}</ItemGroup></Project>`;

describe('C#', () => {
  test('a project sees what it refers to, through its global usings', () =>
    expectEdges({
      'shop/Core/Core.csproj': project(),
      'shop/Core/Clock.cs': 'namespace Shop.Time; public class Clock { public static void Tick() {} }',
      'shop/Old/Old.csproj': project(),
      'shop/Old/Clock.cs': 'namespace Shop.Time; public class Clock { public static void Tick() {} }',
      'mail/Mail/Mail.Client.csproj': project(),
      'mail/Mail/Post.cs': 'namespace Mail { public static class Post { public static void Send() {} } }',
      'shop/Web/Web.csproj': project(
        '<ProjectReference Include="..\\Core\\Core.csproj" /><PackageReference Include="Mail.Client" /><Using Include="Mail" />',
      ),
      'shop/Web/Usings.cs': 'global using Shop.Time;',
      'shop/Web/Program.cs': `Clock.Tick(); // -> Core/Clock.cs#Clock.Tick
        Post.Send(); // -> Post.Send`,
    }));

  test('extension methods need their namespace and a fitting receiver', () =>
    expectEdges({
      'app/Extensions.cs': `namespace App.Text;
        public static class Extensions {
          public static Cart Sorted(this Cart cart) => cart;
          public static string Sorted(this string text) => text;
          public static void Add(this Cart cart, int a, int b) {}
          public static T Logged<T>(this T value) => value;
          public static void AddCarts(this IServiceCollection services) => Sorted(new Cart()); // -> Extensions.Sorted, Cart
        }`,
      'app/Cart.cs': 'namespace App; public class Cart { public void Add(int a) {} }',
      'app/Use.cs': `using App.Text;
        namespace App;
        class Use {
          void Run(Cart cart, WebApplicationBuilder builder) {
            cart.Sorted().Logged().Add(1); // -> Extensions.Sorted, Extensions.Logged, Cart.Add
            "a".Sorted(); // -> Extensions.Sorted~2
            cart.Add(1, 2); // -> Extensions.Add
            builder.Services.AddCarts(); // -> Extensions.AddCarts (inferred)
          }
        }`,
      'app/Unaware.cs': 'namespace App; class Unaware { void Run(Cart cart) { cart.Sorted(); } } // -> ?Sorted',
    }));

  test('types flow through LINQ, tasks, patterns, tuples and out variables', () =>
    expectEdges({
      'app/All.cs': `record Order(Line First) { public void Ship() {} }
        class Line { public void Price() {} }
        class Desk(List<Order> orders, Dictionary<string, Order> byId) {
          async Task<Order> Load() => null;
          (Order order, int count) Pair() => default;
          async Task Run(object any, Order @event) {
            orders.Where(o => o != null).Select(o => o.First).First().Price(); // -> Line.Price
            (await Load().ConfigureAwait(false))?.Ship(); // -> Desk.Load, Order.Ship
            if (byId.TryGetValue("a", out var found)) found.Ship(); // -> Order.Ship
            if (any is Order { First: var line } whole) line.Price(); // -> Line.Price
            foreach (var (id, order) in byId) order.Ship(); // -> Order.Ship
            foreach (var first in from o in orders select o.First) first.Price(); // -> Line.Price
            Pair().order.Ship(); // -> Desk.Pair, Order.Ship
            var (one, _) = Pair();
            one.Ship(); // -> Order.Ship
            @event.Ship(); // -> Order.Ship
          }
        }`,
    }));

  test('constructors, overloads, attributes and namesakes of different arity', () =>
    expectEdges({
      'app/All.cs': `class AuditAttribute {}
        class Result { public static void Ok() {} }
        class Result<T> { public static void Ok() {} }
        class Base { public Base(int a) {} public Base(string a) {} public int Size { get; set; } }
        [Audit] // => references AuditAttribute
        class Box : Base {
          Box() : base("a") {} // -> Base.Base~2
          void Put(long a) {}
          void Put(string a, int b = 0) {}
          void Run() {
            Base made = new(1) { Size = 2 }; // -> Base.Base
            Put(1); // -> Box.Put
            Put(b: 1, a: "a"); // -> Box.Put~2
            Result.Ok(); // -> Result.Ok
            Result<int>.Ok(); // -> Result.Ok~2
          }
        }`,
    }));

  test('an array or a collection expression fills params, and anything else a type parameter', () =>
    expectEdges({
      'app/All.cs': `class Log {
          void Write<T>(string text, T value) {}
          void Write(string text, params object[] values) {}
          void Write(string text, Log other) {}
          void Run(object[] all, Child child) {
            Write("", 1); // -> Log.Write
            Write("", child); // -> Log.Write
            Write("", all); // -> Log.Write~2
            Write("", [1, 2]); // -> Log.Write~2
            Write("", 1, 2); // -> Log.Write~2
            Write("", new Log()); // -> Log.Write~3, Log
          }
        }
        class Child : Log {}`,
    }));

  test('a conditional in the middle of a declaration hides nothing', () =>
    expectEdges({
      'app/All.cs': `class Pipe
        #if MODERN
          : IAsyncDisposable
        #else
          : IDisposable
        #endif
        {
          void Drain() {}
          void Close() {
        #if MODERN
            Drain(); // -> Pipe.Drain
        #else
            Drain(); // -> Pipe.Drain
        #endif
          }
        }`,
    }));
});

test('a parallel loop gives its items to the lambda', () =>
  expectEdges({
    'shop/Till.cs': `class Cart { public void Total() {} }
      class Till {
        async Task Close(List<Cart> carts, ParallelOptions options) {
          Parallel.ForEach(carts, cart => cart.Total()); // -> Cart.Total
          await Parallel.ForEachAsync(carts, async (cart, token) => cart.Total()); // -> Cart.Total
          await Parallel.ForEachAsync(carts, options, async (cart, token) => cart.Total()); // -> Cart.Total
        }
      }`,
  }));

test('a new value of a library type picks its overload, and no overload is guessed', () =>
  expectEdges({
    'shop/Till.cs': `using System;
      class Till {
        void Scan(string code) {}
        void Scan(Uri address) {}
        void Use(Uri known) {
          Scan(new Uri("a")); // -> Till.Scan~2
          Scan(known.Host); // -> ?Scan
        }
      }`,
  }));
