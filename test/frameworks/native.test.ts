import { test } from 'vitest';
import { expectEdges } from '../support/markers';

test("Flutter's providers, locators and blocs", () =>
  expectEdges({
    'pier/lib/boat.dart': `export 'package:flutter_bloc/flutter_bloc.dart';
      class Boat { void sail() {} }
      class Moor { Boat call() => Boat(); }`,
    'pier/lib/river.dart': `import 'package:flutter_riverpod/flutter_riverpod.dart';
      import 'boat.dart' show Boat;
      class Fleet extends Notifier<Boat> { void grow() => state.sail(); } // -> Boat.sail
      class Crew extends _$Crew { Future<Boat> build() async {} void muster() {} }
      Boat spare(Ref ref, int id) => Boat();
      final plain = Provider((ref) => Boat());
      final fleet = NotifierProvider<Fleet, Boat>(Fleet.new);
      final byId = FutureProvider.autoDispose.family<Boat, int>((ref, id) async => Boat());
      final made = AutoDisposeNotifierProvider<Fleet, Boat>.internal(Fleet.new, name: 'made');
      void run(WidgetRef ref) {
        ref.read(made.notifier).grow(); // -> Fleet.grow (inferred)
        ref.watch(plain).sail(); // -> Boat.sail (inferred)
        ref.read(fleet.notifier).grow(); // -> Fleet.grow (inferred)
        ref.watch(byId(1)).when(data: (boat) => boat.sail()); // -> byId, Boat.sail (inferred)
        ref.read(crewProvider.notifier).muster(); // -> Crew.muster (inferred)
        ref.read(spareProvider(1)).sail(); // -> spare (inferred), Boat.sail (inferred)
      }`,
    'pier/lib/dock.dart': `import 'package:flutter/material.dart';
      import 'package:get/get.dart';
      import 'package:get_it/get_it.dart';
      import 'boat.dart';
      class Ebb {}
      class Flood {}
      class Tide extends Bloc<Object, Boat> {
        Tide() { on<Ebb>(_low); on<Flood>((event, emit) {}); }
        void _low(Ebb event, emit) => add(Flood()); // -> Flood, Tide.Tide.on Flood (inferred)
      }
      class Calm extends Bloc<Object, Boat> {}
      extension on BuildContext { Boat get boat => Boat(); } // -> Boat
      class Dock extends StatefulWidget { Moor moor; }
      final locator = GetIt.instance;
      class DockState extends State<Dock> {
        void run(List<Ebb> log, Calm calm, Ebb ebb) {
          context.read<Tide>().add(ebb); // -> Tide._low (inferred)
          log.add(ebb); // -> none
          calm.add(ebb); // -> none
          BlocBuilder<Tide, Boat>(builder: (context, boat) => boat.sail()); // -> Boat.sail
          Provider.of<Boat>(context).sail(); // -> Boat.sail
          locator<Boat>().sail(); // -> locator, Boat.sail (inferred)
          Get.find<Boat>().sail(); // -> Boat.sail
          widget.moor().sail(); // -> Moor.call, Boat.sail
          context.boat.sail(); // -> Boat.sail
        }
      }`,
    'pier/lib/other.dart': `import 'package:attic/attic.dart';
      import 'boat.dart' show Boat;
      void run(Attic attic) {
        attic.read<Boat>().sail(); // -> ?sail
        attic.get<Boat>().sail(); // -> ?sail
      }`,
  }));

test("SwiftUI's environment, bindings and modifiers, and selectors", () =>
  expectEdges({
    'pier/Dock.swift': `import SwiftUI
      class Boat { var name = ""; func sail() {} }
      struct Frame {}
      extension EnvironmentValues { var spare: Boat { Boat() } }
      extension View { func framed() -> some View { modifier(Frame()) } } // -> Frame
      struct Dock: View {
        @Environment(Boat.self) var first
        @Environment(\\.spare) var spare // => references EnvironmentValues.spare (inferred)
        @Environment(\\.dismiss) var dismiss
        @State var boats: [Boat]
        @Bindable var edited: Boat
        func move(_ boat: Boat, to: Int) {}
        func move(_ boat: Boat) {}
        func run() {
          first.sail() // -> Boat.sail (inferred)
          spare.sail() // -> Boat.sail (inferred)
          TextField("", text: $edited.name) // => references Dock.edited (inferred), references Boat.name (inferred)
          Text("").padding().framed() // -> View.framed (inferred)
          ForEach(boats) { boat in boat.sail() } // -> Boat.sail (inferred)
          bind(#selector(move(_:to:))) // -> Dock.move
          bind(#selector(Boat.sail)) // => references Boat, references Boat.sail
        }
      }`,
  }));

test("Qt's signals reach their slots", () =>
  expectEdges({
    'pier/dock.h': `class Boat : public QObject {
        Q_OBJECT
      public:
        void leave();
        void close();
      signals:
        void left(int berth);
        void sank();
      };
      class Dock : public QDialog {
        Ui::Dock *ui;
        void wire(Boat *boat);
      private slots:
        void close();
        void release(int berth);
        void on_ok_clicked();
        void on_gone_clicked();
      };`,
    'pier/dock.cpp': `#include "dock.h"
      void Dock::release(int berth) {}
      void Dock::on_ok_clicked() {}
      void Dock::wire(Boat *boat) {
        connect(boat, &Boat::left, this, &Dock::release);
        connect(boat, SIGNAL(sank()), boat, SLOT(close())); // => references Boat.sank, references Boat.close
        connect(boat, &Boat::sank, this, [this] {});
        qobject_cast<Boat *>(sender())->close(); // -> Boat.close (inferred)
      }
      void Boat::leave() {
        emit left(1); // -> Boat.left, dock.cpp#Dock.release (inferred)
        emit sank(); // -> Boat.sank, Boat.close (inferred), Dock.wire.on sank (inferred)
      }`,
    'pier/dock.ui': `<ui version="4.0"><class>Dock</class><widget class="QDialog" name="Dock">
      <widget class="QPushButton" name="ok"/> -- -> dock.cpp#Dock.on_ok_clicked (inferred)
      <widget class="QPushButton" name="cancel"/> -- -> none
      </widget></ui>`,
  }));

test("Unreal's generated bodies, casts and delegates", () =>
  expectEdges({
    'pier/Boat.h': `UCLASS()
      class PIER_API AHull : public AActor {
        GENERATED_BODY()
      public:
        virtual void Float();
      };
      UCLASS()
      class PIER_API ABoat : public AHull {
        GENERATED_BODY()
      public:
        UPROPERTY() FOnSank OnSank;
        UPROPERTY() TArray<TObjectPtr<AHull>> Tenders;
        UFUNCTION(Server, Reliable)
        void Steer(UPARAM(ref) float& Angle);
        UFUNCTION(BlueprintCallable, Category = "Server")
        void Mourn();
        void Float() override;
      };`,
    'pier/Boat.cpp': `#include "Boat.h"
      void ABoat::Steer_Implementation(float& Angle) {}
      void ABoat::Mourn() {}
      void ABoat::Float() {
        Super::Float(); // -> AHull.Float
        Steer(Speed); // -> ABoat.Steer, Boat.cpp#ABoat.Steer_Implementation (inferred)
        OnSank.AddDynamic(this, &ThisClass::Mourn);
        OnSank.Broadcast(); // -> Boat.cpp#ABoat.Mourn (inferred)
        Cast<ABoat>(GetOwner())->Mourn(); // -> ABoat.Mourn (inferred)
        for (auto Tender : Tenders) Tender->Float(); // -> AHull.Float (inferred)
      }`,
  }));
