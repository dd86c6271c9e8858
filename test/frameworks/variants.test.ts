import { test } from 'vitest';
import { expectEdges } from '../support/markers';
import { expectWiring } from '../support/wiring';

test('stores, contexts, tokens and routers in their other spellings', () =>
  expectWiring({
    'port/deck.jsx': `import { createContext } from 'react';
      import { create } from 'zustand';
      const useHold = create()(() => ({ stow() {} }));
      useHold.getState().stow(); // # ~> useHold.stow()
      const Tide = createContext(), Wind = createContext();
      function turn() {}
      const page = <Tide.Provider value={{ turn }} />;
      const a = <Tide.Consumer>{(tide) => tide.turn()}</Tide.Consumer>; // # ~> turn()
      const b = <Wind.Consumer>{(wind) => wind.turn()}</Wind.Consumer>; // # ~> none`,
    'port/api.ts': `import { initTRPC } from '@trpc/server';
      import { createTRPCClient } from '@trpc/client';
      import { inject, InjectionToken } from '@angular/core';
      const t = initTRPC.context<{ user: string }>().create();
      const root = t.router({ moor: t.procedure.mutation(() => 1) });
      createTRPCClient<typeof root>({}).moor.mutate(); // # ~> root.moor()
      interface Radio { hail(): void }
      const radio = new InjectionToken<Radio>('radio');
      inject(radio).hail(); // # ~> Radio.hail()`,
  }));

test('only a signal sends to what is connected to it', () =>
  expectWiring({
    'port/bell.py': `from django.dispatch import Signal
import blinker, zmq
rung, struck, line = Signal(), blinker.signal('struck'), zmq.Socket()
def hear(): pass
def wire(link):
    rung.connect(hear), struck.connect(hear), line.connect(hear), link.connect(hear)
    rung.send(None)  # ~> hear()
    struck.send()  # ~> hear()
    line.send()  # ~> none
    link.send()  # ~> none`,
  }));

test('reflection macros and invokeMethod name members', () =>
  expectWiring({
    'port/buoy.h': `class Mast { public: int height(); void sway() {} };
class Buoy : public QObject {
  Q_OBJECT
  Q_PROPERTY(int depth READ depth WRITE sink) // # ~> Buoy.depth, Buoy.sink
  Q_PROPERTY(int height READ height) // # ~> none
public:
  int depth() { return 1; }
  void sink(int) {}
  void drift(Mast *mast) { QMetaObject::invokeMethod(mast, "sway"); } // # ~> Mast.sway()
};`,
    'port/raft.h': `UCLASS()
class ARaft : public AActor {
  GENERATED_BODY()
  UPROPERTY(meta = (ClampMin = 0), ReplicatedUsing = OnRep_Logs) // # ~> ARaft.OnRep_Logs
  int Logs;
  void OnRep_Logs() {}
};`,
  }));

test("a page whose only action calls a function on the dot is Go's", () =>
  expectWiring({
    'port/main.go': `package main
import "html/template"
func knots(n int) int { return n }
var helpers = template.FuncMap{"knots": knots}`,
    'port/log.html': `<p>{{ knots .Speed }}</p> # ~> knots()`,
  }));

test("a context's Set and a factory's context give their rows", () =>
  expectEdges({
    'port/Fleet.cs': `class Tug { public void Tow() {} }
class Fleet : DbContext { public DbSet<Tug> Tugs { get; set; } }
class Dock { void Run(Fleet fleet, IDbContextFactory<Fleet> fleets) {
  var one = fleet.Set<Tug>().First();
  one.Tow(); // -> Tug.Tow (inferred)
  var other = fleets.CreateDbContext().Tugs.First();
  other.Tow(); // -> Tug.Tow
} }`,
  }));

test("Lombok's builders and a companion's invoke continue a chain", () =>
  expectEdges({
    'port/Crew.java': `import lombok.*;
@Builder class Crew { @Singular java.util.List<String> hands; void muster() {} }
class Mate { void hire() {
  var made = Crew.builder().hand("a").clearHands().build();
  made.muster(); // -> Crew.muster
} }`,
    'port/Ketch.java': `import lombok.*;
@SuperBuilder class Hull { int beam; }
@SuperBuilder @Getter @Accessors(fluent = true) class Ketch extends Hull { Crew crew; }
class Yard { void launch() {
  val crew = Ketch.builder().beam(1).crew(null).build().crew();
  crew.muster(); // -> Crew.muster
} }`,
    'port/Knot.kt': `class Knot(val turns: Int) {
  companion object { operator fun invoke(a: Int, b: Int) = Knot(a) }
}
fun tie() {
  Knot(1, 2) // -> Knot.Companion.invoke
  Knot(1) // -> Knot
}`,
  }));

test("Dart's hide leaves a name to the other imports", () =>
  expectEdges({
    'port/pubspec.yaml': 'name: port',
    'port/lib/old.dart': 'void sail() {}\nvoid row() {}',
    'port/lib/new.dart': 'void sail() {}',
    'port/lib/main.dart': `import 'package:provider/provider.dart' hide Provider;
import 'package:riverpod/riverpod.dart';
import 'old.dart' hide sail;
import 'new.dart';
class Helm { void turn() {} }
final helm = Provider((ref) => Helm());
void main(ref) {
  sail(); // -> new.dart#sail
  row(); // -> row
  final held = ref.read(helm);
  held.turn(); // -> Helm.turn (inferred)
}`,
  }));
