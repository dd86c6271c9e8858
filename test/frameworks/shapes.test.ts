import { test } from 'vitest';
import { expectEdges } from '../support/markers';

test('a wrapper stands for what it is given, and a namesake of the wrapper does not', () =>
  expectEdges({
    'pier/tide.tsx': 'export default function Tide() { return null; }',
    'pier/page.tsx': `import { lazy } from 'react';
      import { lazy as idle } from 'sloth';
      const Late = lazy(() => import('./tide'));
      const Idle = idle(() => import('./tide'));
      export const a = () => Late(); // -> Tide (inferred)
      export const b = () => Idle(); // -> Idle`,
  }));

test('a folder provides names only where the manifest asks for the framework', () =>
  expectEdges({
    'pier/package.json': '{ "dependencies": { "nuxt": "^3" } }',
    'pier/utils/tide.ts': 'export function ebb() {}',
    'pier/pages/a.ts': 'ebb(); // -> ebb (inferred)',
    'pier/server/api/b.ts': 'ebb(); // -> none',
    'quay/package.json': '{}',
    'quay/utils/tide.ts': 'export function flood() {}',
    'quay/pages/a.ts': 'flood(); // -> none',
  }));

test("a query keeps its model's type through scopes", () =>
  expectEdges({
    'pier/Boat.php': `<?php
      use Illuminate\\Database\\Eloquent\\Model;
      class Boat extends Model {
        function scopeMoored($query) {}
        function sail() {}
      }
      Boat::where('a', 1)->moored()->first()->sail(); // -> ?where, Boat.scopeMoored (inferred), ?first, Boat.sail (inferred)`,
  }));

test('a lookup returns the type that it is given', () =>
  expectEdges({
    'pier/lib/boat.dart': `import 'package:provider/provider.dart';
      class Boat { void sail() {} }
      void leave(BuildContext context) {
        context.read<Boat>().sail(); // -> Boat.sail (inferred)
      }`,
  }));

test('an attribute in XML names a method', () =>
  expectEdges({
    'pier/pier/Boats.java': 'package pier;\ninterface Boats { int count(); }',
    'pier/Boats.xml': `<mapper namespace="pier.Boats">
      <select id="count"> -- => references Boats.count (inferred)
      </select></mapper>`,
  }));
