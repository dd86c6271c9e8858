import { test } from 'vitest';
import { expectEdges } from '../support/markers';
import { expectWiring } from '../support/wiring';

test("a stream's values keep their type", () =>
  expectEdges({
    'port/fleet.ts': `import { HttpClient } from '@angular/common/http';
      import { Directive, inject } from '@angular/core';
      import { BehaviorSubject, firstValueFrom, map, scan, switchMap, tap } from 'rxjs';
      class Mast { rig() {} }
      class Boat { mast = new Mast(); rig() {} }
      @Directive({ host: {
        '(click)': 'load()', // -> Fleet.load (inferred)
        title: 'load()', // -> none
      } })
      class Fleet {
        http = inject(HttpClient);
        boats = new BehaviorSubject<Boat>(null);
        async load() {
          const one = this.http.get<Boat>('/boat');
          one.subscribe({ next: (boat) => boat.rig() }); // -> ?subscribe, Boat.rig (inferred)
          one.pipe(map((boat) => boat.mast), tap(() => 1)).subscribe((mast) => mast.rig()); // -> ?pipe, ?subscribe, Mast.rig (inferred)
          this.boats.pipe(switchMap(() => one), tap((boat) => boat.rig())); // -> Boat.rig (inferred)
          (await firstValueFrom(one)).rig(); // -> Boat.rig (inferred)
          this.boats.value.rig(); // -> Boat.rig (inferred)
          one.pipe(scan(console.log)).subscribe((sum) => sum.rig()); // -> ?pipe, ?subscribe, ?rig
          one.subscribe({ error: (error) => error.rig() }); // -> ?subscribe, ?rig
          this.http.get<Boat>('/boat', { observe: 'response' }).subscribe((all) => all.rig()); // -> ?subscribe, ?rig
        }
      }`,
  }));

test('a context of any name is its own provider', () =>
  expectWiring({
    'port/deck.jsx': `import { createContext, useContext } from 'react';
      const Tide = createContext(), Wind = createContext();
      function turn() {}
      const page = <Tide value={{ turn }} />;
      useContext(Tide).turn(); // # ~> turn()
      useContext(Wind).turn(); // # ~> none`,
  }));

test("JPA's own queries give rows, and criteria name fields", () =>
  expectWiring({
    'port/Yard.java': `import jakarta.persistence.EntityManager;
      import jakarta.persistence.criteria.Root;
      class Boat { int draft; void rig() {} }
      class Yard {
        void work(EntityManager manager, Root<Boat> root, java.util.Map<String, Boat> byName, Finder other) {
          manager.find(Boat.class, 1).rig(); // # ~> Boat.rig()
          manager.createQuery("", Boat.class).setMaxResults(1).getSingleResult().rig(); // # ~> Boat.rig()
          manager.createQuery("", Boat.class).getResultList().forEach(boat -> boat.rig()); // # ~> Boat.rig()
          other.find(Boat.class, 1).rig(); // # ~> none
          root.get("draft"); // # ~> Boat.draft
          byName.get("draft"); // # ~> none
        }
      }`,
  }));

test("Entity Framework's includes go on from a navigation", () =>
  expectWiring({
    'port/Yard.cs': `class Sail { public int Area { get; set; } }
      class Mast { public Sail Sail { get; set; } }
      class Boat { public List<Mast> Masts { get; set; } public Sail Sail { get; set; } }
      class Yard : DbContext {
        public DbSet<Boat> Boats { get; set; }
        void Load() {
          var all = Boats.Include(b => b.Masts)
            .ThenInclude(m => m.Sail) // # ~> Mast.Sail
            .Include("Masts.Sail"); // # ~> Boat.Masts, Mast.Sail
        }
      }`,
  }));

test("a signal of Qt's in Python reaches its slots", () =>
  expectWiring({
    'port/bell.py': `
from PySide6.QtCore import QObject, Signal
class Bell(QObject):
    rung = Signal()
    cracked = Signal()
    def wire(self):
        self.rung.connect(self.damp)
    def damp(self):
        self.rung.emit()  # ~> Bell.damp()
        self.cracked.emit()  # ~> none`,
  }));

test("queueing an instance of Celery's Task runs it", () =>
  expectWiring({
    'port/jobs.py': `
from celery import Task
class Dredge(Task):
    def run(self): ...
class Ferry:
    def run(self): ...
Dredge().delay()  # ~> Dredge.run()
Ferry().delay()  # ~> none`,
  }));

test("a column's name means its field where no file declares the table", () =>
  expectWiring({
    'port/db/1.sql': 'CREATE TABLE piers (id int);',
    'port/boats.go': `package port
      import "gorm.io/gorm"
      type Boat struct { MaxLoad int }
      func heavy(db *gorm.DB, boat Boat) {
        db.Model(&boat).Where("max_load > ?", 1) // # ~> Boat.MaxLoad
        db.Model(&boat).Where("min_load > ?", 1) // # ~> none
      }`,
  }));
