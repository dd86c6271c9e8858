import { expect, onTestFinished, test } from 'vitest';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { expectEdges } from '../support/markers';
import { expectWiring, wiringOf } from '../support/wiring';
import { openWorkspace } from '../support/workspace';

test('Django names views and commands', () =>
  expectWiring({
    'port/quay/__init__.py': '',
    'port/quay/views.py': 'def berths(request): ...',
    'port/quay/urls.py': `
from django.urls import path
from . import views
app_name = "quay"
urlpatterns = [path("", views.berths, name="list")]`,
    'port/quay/management/commands/dredge.py': 'class Command:\n    def handle(self): ...',
    'port/quay/chores.py': `
from django.core.management import call_command
from django.shortcuts import redirect
from django.urls import reverse_lazy
from rope import reverse
reverse_lazy("quay:list")  # ~> berths
redirect("quay:list")  # ~> berths
redirect("yard:list")  # ~> none
reverse("quay:list")  # ~> none
call_command("dredge")  # ~> Command.handle()
call_command("migrate")  # ~> none`,
  }));

const routes = (prefix: string) => `<?php
use App\\Boats;
use Illuminate\\Support\\Facades\\Route;
Route::name('${prefix}.')->group(function () {
  Route::resource('fleet/boats', Boats::class)->only(['show']);
  Route::get('/all', [Boats::class, 'index'])->name('all');
});`;
const laravel = {
  'port/routes/web.php': routes('yard'),
  'port/app/Boats.php': '<?php namespace App; class Boats { function index() {} function show() {} }',
  'port/app/links.php': `<?php
route('yard.all'); # ~> Boats.index
redirect()->route('yard.boats.show'); # ~> Boats.show
route('yard.boats.index'); # ~> none
route('all'); # ~> none
$request->route('yard.all'); # ~> none`,
};

test("a Laravel route's name means its action", () => expectWiring(laravel));

test("renaming a group of Laravel's routes changes its users", async () => {
  const workspace = await openWorkspace(laravel);
  onTestFinished(() => workspace.close());
  await workspace.write({ 'port/routes/web.php': routes('dock') });
  expect(wiringOf(workspace, 'port/app/links.php', 2)).toEqual([]);
  expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
});

test("ASP.NET's helpers name actions and the model's members", () =>
  expectEdges({
    'port/Boats.cs': `namespace Port;
      public class Boat { public string Name { get; set; } }
      public class BuoysController { public void List() {} }
      public class BoatsController : Controller {
        public void List() {}
        [HttpPost] public void List(int page) {}
        void Save(string other) {
          RedirectToAction("List", new { page = 1 }); // => references BoatsController.List (inferred)
          RedirectToAction("List", "Buoys"); // => references BuoysController.List (inferred)
          RedirectToAction("List", other); // => none
        }
      }`,
    'port/Views/Boats/Edit.cshtml': `@model Port.Boat
      @Html.LabelFor(m => m.Name) // => references Boat.Name (inferred)
      @Url.Action("List") // => references BoatsController.List (inferred)`,
    'port/Views/Boats/List.cshtml': `@model IEnumerable<Port.Boat>
      @Html.DisplayNameFor(m => m.Name) // => references Boat.Name (inferred)`,
  }));

test('Nuxt and Vue name middleware, layouts, plugins, directives and watchers', () =>
  expectWiring({
    'port/nuxt.config.ts': 'export default defineNuxtConfig({});',
    'port/layouts/Wide.vue': '<template><slot /></template>',
    'port/middleware/crew.ts': 'export default defineNuxtRouteMiddleware(() => {});',
    'port/server/middleware/log.ts': 'export default defineEventHandler(() => {});',
    'port/plugins/horn.ts': `const tilt = {};
      export default defineNuxtPlugin((app) => {
        app.vueApp.directive('tilt-left', tilt);
        return { provide: { hoot() {} } };
      });`,
    'port/pages/deck.vue': `<script setup>
      definePageMeta({ layout: 'Wide' }); // # ~> Wide
      definePageMeta({ middleware: ['log'] }); // # ~> none
      useNuxtApp().$hoot(); // # ~> hoot()
      useOther().$hoot(); // # ~> none
      </script>
      <template>
        <p v-tilt-left /> # ~> tilt
        <p v-tilt /> # ~> none
      </template>`,
    'port/pages/hold.vue': `<script>
      export default {
        data: () => ({ depth: 1 }),
        methods: { pump() {} },
        watch: {
          depth: { handler: 'pump' }, // # ~> data.depth, methods.pump()
          other: 'drain', // # ~> none
        },
      };
      </script>`,
  }));

test("a Rails collection's partial has an irregular singular", () =>
  expectWiring({
    'port/app/models/person.rb': 'class Person < ApplicationRecord\n  def greet; end\nend',
    'port/app/controllers/people_controller.rb':
      'class PeopleController < ApplicationController\n  def index\n    @people = Person.all\n  end\nend',
    'port/app/views/people/index.html.erb': '<%= render @people %>',
    'port/app/views/people/_person.html.erb': '<%= person.greet %> # ~> Person.greet()',
  }));

test("a Symfony route's name means its action", () =>
  expectWiring({
    'port/src/Boats.php': `<?php
      #[Route('/boats', name: 'boat_')]
      class Boats {
        #[Route('/{id}', name: 'show')]
        function show() {}
        function save() { return $this->redirectToRoute('boat_show'); } # ~> Boats.show
      }`,
    'port/templates/list.html.twig': `{{ path('boat_show', { id: 1 }) }} # ~> Boats.show
      {{ path('show') }} # ~> none`,
  }));
