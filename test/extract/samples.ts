/** A little of each language, by its folder in `grammars`: declarations, calls, comments and text beyond ASCII. */
export const samples: Record<string, string> = {
  typescript: `import base, { load as get } from './store'; export * from './more';
/** A boat ⛵. */
export class Boat extends base.Hull { #crew = []; static of(...names) { return new Boat(names); }
  async sail({ to, via = 'é' }, done) { for (const one of this.#crew) await one?.wave(\`/ports/\${to}\`); } }
const { dock } = require('./dock'); module.exports.moor = (boat) => dock.moor(boat) ?? get(/a+/g, [1, 2]);
try { if (a instanceof Boat) a.sail(); else switch (b) { case 1: break; } } catch (error) { throw error; }
interface Port<T extends Boat> { take(boat: T): Promise<T[]> } enum Tide { Low } type Pair = [Boat, Tide | null];
namespace Sea { export const view = <Map size={2}>{(x as Boat).name}</Map>; }
`,
  python: `from . import dock as d
import os.path
@register("é⛵")
class Boat(Hull, Generic[T]):
    """A boat."""
    crew: list[Sailor] = []
    def sail(self, to: "Port", *rest, **more) -> Port | None:
        with d.open(f"/ports/{to}") as port:  # moor
            return [one.wave() for one in self.crew if (n := one)]
try:
    a, b = map(lambda x: x.name, Boat().sail(to=1))
except OSError as error:
    match error:
        case Boat(crew=[first]): del a
`,
  go: `package sea
import (d "example.com/dock"; . "fmt")
// Boat floats ⛵.
type Boat[T any] struct { *Hull; crew map[string][]T \`json:"é"\` }
type Sailer interface { Sail(to string) (int, error) }
const (Low = iota; High)
func (b *Boat[T]) Sail(to string, rest ...int) (n int, err error) {
	for _, one := range b.crew { go func() { d.Moor(one, &Port{Name: to}) }() }
	switch v := any(b).(type) { case Sailer: n, err = v.Sail(Sprint(<-ch)) }
	return
}
`,
  java: `package sea.boats; import java.util.*; import static sea.Dock.moor;
/** A boat ⛵. */
@Entity(name = "é") public class Boat<T extends Crew> extends Hull implements Sailer {
  private final List<T> crew = new ArrayList<>(); enum Tide { LOW { void turn() {} } } record Port(int depth) {}
  Boat(int... sizes) { super(sizes[0]); }
  @Override public Port sail(String to) throws Lost { crew.forEach(one -> moor((Crew) one, Boat::new));
    try (var log = open()) { if (to instanceof String s) return new Port(1) {}; } catch (Lost | Sunk e) { } return null; }
}
`,
  kotlin: `package sea
import sea.dock.moor as tie
/** A boat ⛵. */
data class Boat<T : Crew>(val crew: List<T>, var name: String? = "é") : Hull(), Sailer {
  companion object { fun of() = Boat(listOf()) }
  override fun sail(to: String): Port { crew.forEach { tie(it, "/ports/$to") }; return when (to) { is Port -> to; else -> Port() } }
}
fun Boat<*>.sink() { val (a, b) = this; name?.let { x -> println(x) } }
`,
  scala: `package sea
import sea.dock.{moor => tie, _}
/** A boat ⛵. */
case class Boat[T <: Crew](crew: List[T], name: String = "é") extends Hull with Sailer {
  override def sail(to: String)(implicit wind: Wind): Port = to match { case Port(p) => p; case _ => new Port(s"/$to") }
}
object Boat { val all = for (one <- List(1)) yield tie(one).map(_.name) }
trait Sailer { type Sea; def sail(to: String): Port }
`,
  csharp: `using System; using Tie = Sea.Dock;
namespace Sea.Boats;
/// <summary>A boat ⛵.</summary>
[Route("é")] public partial class Boat<T>(int size) : Hull, ISailer where T : Crew {
  public List<T> Crew { get; init; } = new(); enum Tide { Low } record Port(int Depth);
  public override async Task<Port> Sail(string to, out int n) { foreach (var one in Crew) await Tie.Moor(x => x?.Name, $"/{to}");
    return to is Port p ? p : new Port(1) { Depth = 2 }; }
}
`,
  rust: `use crate::dock::{self, moor as tie, *}; mod port;
/// A boat ⛵.
#[derive(Clone)] pub struct Boat<'a, T: Crew> { crew: &'a [T] } enum Tide { Low(u8), High { by: u8 } }
trait Sailer { type Sea; fn sail(&self) -> Option<Port>; }
impl<T> Sailer for Boat<'_, T> where T: Crew {
    fn sail(&self) -> Option<Port> { let (a, b) = tie::<T>("é")?; self.crew.iter().map(|one| one.wave());
        match a { Tide::Low(n) => println!("{}", dock::depth(n)), _ => {} } Some(Port { b }) }
}
macro_rules! twice { ($x:expr) => { $x + $x }; }
`,
  c: `#include "dock.h"
#define TWICE(x) (moor(x) + moor(x))
/* A boat ⛵. */
typedef struct boat { int (*sail)(struct boat *, const char *); union { int a; } u[2]; } boat_t;
enum tide { LOW = 1 }; extern int depth(void);
#ifdef DEEP
static int __init sail(boat_t *b, ...) { for (int i = 0; i < 2; i++) b->sail(b, "é"); goto out; out: return TWICE(sizeof *b); }
#endif
static const boat_t one = { .sail = sail };
`,
  cpp: `#include <vector>
namespace sea::boats { using namespace dock; using Crew = std::vector<int>;
// A boat ⛵.
template <typename T> class Boat : public Hull<T> { public: Boat() : Hull<T>(1) {} ~Boat(); virtual Port *sail(const T &to) const override;
  bool operator==(const Boat &) const = default; private: Crew crew; };
template <typename T> Port *Boat<T>::sail(const T &to) const { for (auto &one : crew) [&](int x) { moor(x, R"(é)"); }(one); return new Port{to}; }
}
`,
  php: `<?php namespace Sea; use Sea\\Dock\\{Port, Tie as Knot};
/** A boat ⛵. */
#[Route('é')] final class Boat extends Hull implements Sailer { use Floats; const SIZE = 1;
  public function __construct(private ?Crew $crew = null) { parent::__construct(); }
  public function sail(string $to): Port { foreach ($this->crew as $one) $one?->wave(fn($x) => Knot::of("/$to")); return new Port(); } }
function moor(...$boats) { require 'dock.php'; } ?> <b>done</b>
`,
  ruby: `require_relative 'dock'
module Sea
  # A boat ⛵.
  class Boat < Hull
    include Floats
    attr_reader :crew
    def self.of(*names, size: 1) = new(names)
    def sail(to, &done)
      @crew.each { |one| one&.wave "/ports/#{to}é" }
      Dock::Port.new(<<~TEXT) unless super
        calm
      TEXT
    end
  end
end
`,
  swift: `import Dock
/// A boat ⛵.
final class Boat<T: Crew>: Hull, Sailer { var crew: [T] = []
  init(size: Int) { super.init() }
  override func sail(to port: String) async throws -> Port? { guard let one = crew.first else { return nil }
    crew.forEach { $0.wave("é\\(port)") }; return try await Port(one) } }
protocol Sailer { func sail() }
extension Boat { enum Tide { case low(Int) } }
`,
  bash: `#!/bin/bash
source ./dock.sh
# Sails ⛵.
sail() { local to="\${1:-é}"; for one in $(crew "$to"); do moor "$one" | tee log; done; }
function sink { case $1 in a) sail b ;; esac; cat <<END
$HOME
END
}
if [[ -n $1 ]]; then sail; fi
`,
  lua: `local dock = require("sea.dock")
-- A boat ⛵.
local Boat = setmetatable({ size = 1 }, Hull)
function Boat:sail(to, ...) for _, one in ipairs(self.crew) do one:wave([[é]]) end return dock.moor(to) end
local function sink() Boat.of = function() end end
return Boat
`,
  dart: `import 'package:sea/dock.dart' as dock show moor;
/// A boat ⛵.
class Boat<T extends Crew> extends Hull with Floats implements Sailer { final List<T> crew;
  Boat.of(this.crew) : super(1);
  @override Future<Port?> sail({required String to}) async { crew..clear()..forEach((one) => dock.moor('é$to')); return const Port(); } }
extension Sinks on Boat { int get depth => 1; }
enum Tide { low }
`,
  elixir: `defmodule Sea.Boat do
  @moduledoc "A boat ⛵."
  alias Sea.{Dock, Port}
  import Enum, only: [map: 2]
  defstruct crew: []
  # Sails.
  def sail(%Port{} = to, size \\\\ 1) when size > 0, do: to |> Dock.moor("é#{size}") |> map(&wave/1)
  defp wave(one) do
    case one do {:ok, x} -> fn y -> x.(y) end end
  end
end
`,
};
