import { describe, expect, test } from 'vitest';
import { expectEdges } from '../support/markers';
import { openWorkspace } from '../support/workspace';

const manifest = (name, rest = '', version = '1.2.0') => `[package]\nname = "${name}"\nversion = "${version}"\n${rest}`;
const inCrate = (source) => expectEdges({ 'app/Cargo.toml': manifest('app'), 'app/src/lib.rs': source });

describe('Rust', () => {
  test('modules, re-exports and globs', () =>
    expectEdges({
      'kiln/Cargo.toml': manifest('kiln'),
      'kiln/src/lib.rs': 'pub mod clay;\n#[path = "other/heat.rs"] mod fire;\npub use clay::pot::*;\nfn root() {}',
      'kiln/src/clay.rs': 'pub mod pot;\npub use self::pot::dry as pot;',
      'kiln/src/clay/pot.rs': `pub fn dry() { super::super::root(); } // -> root
        fn hidden() {}
        mod tests { use super::*; fn check() { hidden(); } } // -> hidden`,
      'kiln/src/other/heat.rs': `fn heat(clay: u8) {
          crate::dry(); // -> dry
          crate::clay::pot(); // -> dry
          crate::hidden(); // -> ?hidden
        }`,
      'kiln/tests/use.rs': 'fn run() { kiln::dry(); } // -> dry',
    }));

  test('a Cargo workspace, renamed and inherited dependencies, and the version that fits', () =>
    expectEdges({
      'shop/Cargo.toml': '[workspace]\n[workspace.dependencies]\nshop-core = { path = "core" }',
      'shop/core/Cargo.toml': manifest('shop-core'),
      'shop/core/src/lib.rs': 'pub fn open() {}',
      'shop/web/Cargo.toml': manifest(
        'web',
        '[dependencies]\nshop-core.workspace = true\npost = { package = "mail", version = "2" }',
      ),
      'shop/web/src/main.rs': `fn main() {
          shop_core::open(); // -> open
          post::send(); // -> new/src/lib.rs#send
          mail::send(); // -> none
        }`,
      'new/Cargo.toml': manifest('mail', '', '2.1.0'),
      'new/src/lib.rs': 'pub fn send() {}',
      'an-old/Cargo.toml': manifest('mail'),
      'an-old/src/lib.rs': 'pub fn send() {}',
    }));

  test('a checkout that does not satisfy the requirement is linked with a note', async () => {
    const workspace = await openWorkspace({
      'web/Cargo.toml': manifest('web', '[dependencies]\nmail = "2"'),
      'web/src/main.rs': 'fn main() { mail::send(); }',
      'mail/Cargo.toml': manifest('mail'),
      'mail/src/lib.rs': 'pub fn send() {}',
    });
    const { notes } = workspace.engine.graph.file('web/src/main.rs');
    await workspace.close();
    expect(notes).toEqual([{ about: 'mail/', text: 'web requires mail 2, but the checkout is 1.2.0' }]);
  });

  test("a concrete receiver calls its impl, and a bound calls the trait's method", () =>
    inCrate(`trait Voice { type Song; fn pitch(&self); fn hum(&self) {} fn song(&self) -> Self::Song; }
      struct Alto; struct Aria;
      impl Aria { fn play(&self) {} }
      impl Voice for Alto {
        type Song = Aria;
        fn pitch(&self) {} // => overrides Voice.pitch
        fn song(&self) -> Aria { Aria }
      }
      trait Loud { fn shout(&self) {} }
      impl<V: Voice> Loud for V {}
      fn sing<V>(any: V, boxed: Box<dyn Voice>, alto: std::sync::Arc<Alto>) where V: Voice<Song = Aria> {
        alto.pitch(); // -> Alto.pitch
        alto.hum(); // -> Voice.hum
        std::sync::Arc::clone(&alto).pitch(); // -> Alto.pitch
        boxed.pitch(); // -> Voice.pitch
        any.song().play(); // -> Voice.song, Aria.play
        Voice::pitch(&*alto); // -> Alto.pitch
        alto.shout(); // -> Loud.shout
        vec![1].shout(); // -> none
      }`));

  test('references and arguments choose among impls', () =>
    inCrate(`struct Bag; struct Key;
      trait Walk { fn walk(self); }
      impl Walk for Bag { fn walk(self) {} }
      impl Walk for &Bag { fn walk(self) {} }
      impl From<u8> for Key { fn from(_: u8) -> Self { Key } }
      impl From<&str> for Key { fn from(_: &str) -> Self { Key } }
      impl Default for Key { fn default() -> Self { Key } }
      fn run(bag: Bag) {
        (&bag).walk(); // -> Bag.walk~2
        bag.walk(); // -> Bag.walk
        Key::from("a"); // -> Key.from~2
        let key: Key = Default::default(); // -> Key.default
      }`));

  test('types flow through iterators, patterns, closures and futures', () =>
    inCrate(`use std::collections::HashMap;
      struct Cat; enum Pet { Cat(Cat), Pair { left: Cat } }
      impl Cat { fn purr(&self) {} fn len(&self) {} async fn load() -> Result<Self, ()> { todo!() } }
      async fn run(cats: Vec<Cat>, byAge: HashMap<u8, Pet>) {
        cats.len(); // -> none
        cats.iter().enumerate().for_each(|(_, cat)| cat.purr()); // -> Cat.purr
        let all: Vec<_> = cats.iter().filter_map(|cat| Some(cat)).collect();
        all[0].purr(); // -> Cat.purr
        if let Some(Pet::Pair { left }) = byAge.get(&1) { left.purr() } // -> Cat.purr
        Cat::load().await?.purr(); // -> Cat.load, Cat.purr
        let mut later = Vec::new();
        later.push(Cat);
        for cat in &later { cat.purr() } // -> Cat.purr
      }`));

  test('a pinned receiver reaches the pinned value, not the impl for Pin', () =>
    inCrate(`use std::pin::Pin;
      trait Source { fn poll(self: Pin<&mut Self>); }
      struct File;
      impl Source for File { fn poll(self: Pin<&mut Self>) {} }
      impl<P> Source for Pin<P> { fn poll(self: Pin<&mut Self>) {} }
      thread_local! { static OPEN: Vec<File> = Vec::new() }
      fn run(mut file: File, mut any: Pin<Box<dyn Source>>) {
        Pin::new(&mut file).poll(); // -> File.poll
        any.as_mut().poll(); // -> Source.poll
        OPEN.with(|files| Pin::new(&files[0]).poll()); // -> File.poll
      }`));

  test('calls inside macros count, and items inside macros exist', () =>
    inCrate(`struct Cat;
      impl Cat { fn purr(&self) -> bool { true } }
      fn feed() {}
      macro_rules! twice { ($x:expr) => { $crate::feed(); $x }; } // -> feed
      cfg_if::cfg_if! { if #[cfg(windows)] { fn nap() {} } else { fn nap() {} } }
      fn run(cat: Cat, maybe: Option<Cat>) {
        assert!(cat.purr(), "{}", 1); // -> Cat.purr
        tracing::info!(sound = %cat.purr()); // -> Cat.purr
        matches!(maybe, Some(ref other) if other.purr()); // -> Cat.purr
        twice!(nap()); // -> twice, nap~2 (inferred)
      }`));

  test('the default features choose among alternatives', () =>
    expectEdges({
      'app/Cargo.toml': manifest('app', '[features]\ndefault = ["full"]\nfull = ["color"]'),
      'app/src/lib.rs': `#[cfg(not(feature = "color"))] fn paint() {}
        #[cfg(all(feature = "color", unix))] fn paint() {}
        fn run() { paint() } // -> paint~2 (inferred)`,
    }));
});

test('many imports of one name do not try each other in every order', () =>
  expectEdges({
    'app/Cargo.toml': '[package]\nname = "app"\n',
    'app/src/lib.rs': `${'#[cfg(feature = "x")]\nuse trace::trace;\n'.repeat(30)}
      fn own() {}
      fn run() {
        trace(); // -> none
        own(); // -> own
      }`,
  }));
