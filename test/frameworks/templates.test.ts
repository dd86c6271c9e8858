import { test } from 'vitest';
import { expectEdges } from '../support/markers';

test('Django and Jinja', () =>
  expectEdges({
    'dock/port/models.py': `
class Boat:
    length = 0
    def owner(self) -> 'Sailor': ...
    def draught(self): ...
class Sailor:
    def title(self): ...
    def draught(self): ...`,
    'dock/port/views.py': `
from port.models import Boat
def berth(request, boat: Boat, boats: list[Boat], other):
    context = {'boat': boat, 'other': other}
    context['boats'] = boats
    return render(request, 'port/berth.html', context) # -> dock/port/templates/port/berth.html (inferred)
class BoatPage(DetailView): # -> dock/port/templates/port/boat_detail.html (inferred)
    model = Boat
class Fleet(ListView):
    model = Boat
    template_name = 'fleet.html' # -> dock/port/templates/fleet.html (inferred)
    tail = open('row.html') # -> none`,
    'dock/port/templatetags/sea.py': `
@register.filter(name='kn')
def knots(speed): ...
@register.simple_tag
def tide(): ...
def flag(code): ...
register.filter('ensign', flag)`,
    'dock/port/templatetags/land.py': `@register.filter\ndef kn(speed): ...\n@register.filter\ndef miles(speed): ...`,
    'dock/yard/models.py': `
from django.db import models
class Yard(models.Model): ...
class Slip(models.Model):
    yard = models.ForeignKey(Yard, related_name='slips')
    def width(self): ...
def page(request): return render(request, 'yard.html', {'yard': Yard.objects.get()})`,
    'dock/yard/templates/yard.html':
      '{% for one in yard.slips.all %}{{ one.width }}{% endfor %} # -> Slip.width (inferred)',
    'dock/port/urls.py': `
from port import views
app_name = 'harbour'
urlpatterns = [path('', views.Fleet.as_view(), name='all')]`,
    'dock/port/templates/links.html': `{% url 'harbour:all' %} # => references Fleet (inferred)
{% url 'other:all' %}{% url 'all' %} # => none
{{ url_for('sea.chart') }} # => references chart (inferred)`,
    'dock/port/app.py': `
pages = Blueprint('sea', __name__)
@pages.route('/')
def chart(): ...
def fathoms(depth): ...
env.filters['deep'] = fathoms
@app.template_global()
def harbour(): ...`,
    'dock/port/templates/port/berth.html': `{% extends "base.html" %} # -> dock/port/templates/base.html (inferred)
{% load sea %}{% from "parts.html" import buoy as mark %}
{{ boat.owner.title }} # -> Boat.owner (inferred), Sailor.title (inferred)
{{ boat.length|kn:2 }} # => references Boat.length (inferred)
{{ 3|kn|ensign|deep|default:"x" }} # -> knots (inferred), flag (inferred), fathoms (inferred)
{{ 3|miles }} # -> ?miles
{{ other.draught }} # -> ?draught
{% tide as now %}{{ harbour() }} {{ mark(1) }} # -> tide (inferred), harbour (inferred), buoy (inferred)
{# {{ boat.draught }} #}{% comment %}{{ boat.draught }}{% endcomment %} # -> none
{% for one in boats %}{% include "port/row.html" %}{% endfor %} # -> dock/port/templates/port/row.html (inferred)
<script>
function hail() {}
hail(); // -> hail
</script>`,
    'dock/port/templates/port/row.html': '{{ one.draught }} # -> Boat.draught (inferred)',
    'dock/port/templates/base.html': '{% if boat.draught %}{% endif %} # -> Boat.draught (inferred)',
    'dock/port/templates/parts.html': '{% macro buoy(boat) %}{{ boat.draught }}{% endmacro %} # -> ?draught',
    'dock/port/templates/port/boat_detail.html': '{{ object.draught }} # -> Boat.draught (inferred)',
    'dock/port/templates/fleet.html': '{% for b in boat_list %}{{ b.owner }}{% endfor %} # -> Boat.owner (inferred)',
  }));

test('Twig', () =>
  expectEdges({
    'dock/src/Boat.php': `<?php
class Boat { private $name; function getName() {} function isMoored() {} }
class Pages {
  function show(Boat $boat) {
    return $this->render('boat/show.html.twig', ['boat' => $boat]); // -> dock/templates/boat/show.html.twig (inferred), ?render
  }
}
class Sea {
  function getFilters() { return [new TwigFilter('kn', [$this, 'knots']), new TwigFunction('tide', $this->level(...))]; }
  function knots() {}
  function level() {}
  #[AsTwigFilter('deep')]
  function fathoms() {}
}`,
    'dock/templates/boat/show.html.twig': `
{{ boat.name|kn|deep }} # -> Boat.getName (inferred), Sea.knots (inferred), Sea.fathoms (inferred)
{% if tide() and crew.moored %}{% endif %} # -> Sea.level (inferred), ?moored
{{ include('boat/_row.html.twig', {it: boat}) }} # -> dock/templates/boat/_row.html.twig (inferred)`,
    'dock/templates/boat/_row.html.twig': '{{ it.moored }} # -> Boat.isMoored (inferred)',
  }));

test('Blade', () =>
  expectEdges({
    'dock/app/Boat.php': `<?php
namespace App;
class Boat { function draught() {} static function count() {} }
class Pages {
  function show(Boat $boat, Boat $tug) {
    return view('boats.show', compact('boat'))->with('tug', $tug);
  }
}
Blade::directive('knots', function ($speed) { return 1; });`,
    'dock/app/helpers.php': '<?php function tide() {}',
    'dock/app/View/Components/MooringLine.php': `<?php
namespace App\\View\\Components;
class MooringLine {
  public \\App\\Boat $held;
  function render() {
    return view('components.mooring-line'); // -> dock/resources/views/components/mooring-line.blade.php (inferred)
  }
}`,
    'dock/resources/views/boats/show.blade.php': `@extends('layout') // -> dock/resources/views/layout.blade.php (inferred)
@inject('fleet', 'App\\Boat')
<style>@media (max-width: 10px) {}</style> write@sea.example
@if ($boat->draught() > tide()) // -> Boat.draught (inferred), tide
{{ $tug->draught() }} {!! \\App\\Boat::count() !!} // -> Boat.draught (inferred), Boat.count
@endif
{{ $fleet->draught() }} // -> Boat.draught (inferred)
{{ $stranger->draught() }} // -> ?draught
{{-- {{ tide() }} --}} @{{ tide() }} // -> none
@knots(3) // -> knots (inferred)
<x-badge :for-boat="$boat" title="{{ tide() }}" /> // -> dock/resources/views/components/badge.blade.php (inferred), tide
@foreach ([$boat] as $one) @include('boats.row') @endforeach // -> dock/resources/views/boats/row.blade.php (inferred)`,
    'dock/resources/views/layout.blade.php':
      '<x-mooring-line/> // -> MooringLine (inferred), MooringLine.render (inferred)',
    'dock/resources/views/boats/row.blade.php': '{{ $one->draught() }} // -> Boat.draught (inferred)',
    'dock/resources/views/components/badge.blade.php': '{{ $forBoat->draught() }} // -> Boat.draught (inferred)',
    'dock/resources/views/components/mooring-line.blade.php': '{{ $held->draught() }} // -> Boat.draught (inferred)',
    'dock/app/Livewire/Winch.php':
      '<?php class Winch { function haul() {} function render() { return view("livewire.winch"); } }',
    'dock/resources/views/livewire/winch.blade.php': '<b wire:click.prevent="haul"></b> // -> Winch.haul (inferred)',
  }));

test('ERB and Haml', () =>
  expectEdges({
    'dock/app/models/boat.rb': 'class Boat\n  def draught; end\n  def knots; end\nend',
    'dock/app/helpers/sea_helper.rb': 'module SeaHelper\n  def knots(n); end\n  def boat; end\nend',
    'dock/app/controllers/boats_controller.rb': `class BoatsController
  helper_method :skipper
  def show # -> dock/app/views/boats/show.html.erb (inferred)
    @boat = Boat.new
  end
  def update
    render :edit # -> dock/app/views/boats/edit.html.haml (inferred), ?render
  end
  def skipper; end
  def purser; end
end`,
    'dock/app/views/boats/show.html.erb': `<% if @boat.draught -%> # -> Boat.draught (inferred)
<%= knots 3 %><%= skipper %> # -> SeaHelper.knots (inferred), BoatsController.skipper (inferred)
<% end %><%# knots(1) %><%%= knots(1) %> # -> none
<%= purser %> # -> ?purser
<%= render 'row', boat: @boat %> # -> dock/app/views/boats/_row.html.erb (inferred), ?render`,
    'dock/app/views/boats/_row.html.erb': '<%= boat.draught %> # -> Boat.draught (inferred)',
    'dock/app/views/boats/edit.html.haml': `- if @boat
  %p.wide{ title: knots(1) }= @boat.knots # -> SeaHelper.knots (inferred), Boat.knots (inferred)
- else
  -# knots(2) # -> none
  Ask #{skipper} # -> BoatsController.skipper (inferred)
= knots 1,
  @boat.draught # -> Boat.draught (inferred)`,
    'dock/app/components/flag_component.rb': `class FlagComponent # -> dock/app/components/flag_component.html.erb (inferred)
  def colour; end
end`,
    'dock/app/components/flag_component.html.erb':
      '<%= colour %><%= helpers.knots(1) %> # -> FlagComponent.colour (inferred), SeaHelper.knots (inferred), ?helpers',
  }));

test('Go templates', () =>
  expectEdges({
    'dock/go.mod': 'module dock',
    'dock/main.go': `package main
import "html/template"
type Boat struct{ Name string }
func (b *Boat) Draught() int { return 1 }
type Page struct{ Boats []*Boat; Name string }
func knots(n int) int { return n }
func row() {}
var funcs = template.FuncMap{"kn": knots, "tide": func() int { return 1 }}
var single = template.Must(template.ParseFiles("web/one.tmpl"))
func show(t *template.Template, boat *Boat) {
  t.ExecuteTemplate(nil, "fleet.html", Page{Name: "x"}) // -> dock/web/fleet.html (inferred), Page
  single.Execute(nil, map[string]any{"boat": boat}) // -> dock/web/one.tmpl (inferred)
}`,
    'dock/web/fleet.html': `{{ .Name }} // => references Page.Name (inferred)
{{ range $i, $b := .Boats }}
{{ .Name }} // => references Boat.Name (inferred)
{{ $b.Draught | kn }} {{ if gt tide 1 }}{{ end }} // -> Boat.Draught (inferred), knots (inferred), funcs.tide (inferred)
{{ template "row" . }} // -> row (inferred)
{{ end }}{{/* .Draught */}} // -> none`,
    'dock/web/row.gohtml': '{{ define "row" }}{{ .Draught }}{{ end }} // -> Boat.Draught (inferred)',
    'dock/web/one.tmpl': '{{ .boat.Draught }} // -> Boat.Draught (inferred)',
    'dock/web/stray.tmpl': '{{ .Draught }} // -> ?Draught',
  }));

test('Angular', () =>
  expectEdges({
    'dock/parts.ts': `import { Component, Directive, Input, Pipe } from '@angular/core';
export class Boat { name = ''; draught() {} }
@Pipe({ name: 'kn' })
export class Knots { transform(n: number) {} }
@Directive({ selector: 'a[seaLink]' })
export class Link {}
@Component({ selector: 'sea-flag', template: \`
  <i (click)="wave()">{{ 1 | kn: 2 }}</i> // -> Flag.wave (inferred), Knots.transform (inferred)
\` })
export class Flag { @Input() boat?: Boat; wave() {} }`,
    'dock/fleet.ts': `import { Component, computed, input, signal } from '@angular/core';
import { Observable } from 'rxjs';
import { Boat } from './parts';
@Component({ templateUrl: './fleet.html' }) // -> dock/fleet.html (inferred)
export class Fleet { boats: Boat[] = []; lead$!: Observable<Boat>; open = false; one() {} field() {} }
@Component({ templateUrl: 'plain.html' })
export class Plain { title() {} }
@Component({ template: \`
{{ given().draught() }} // -> Boat.draught (inferred)
{{ held()?.draught() }} // -> Boat.draught (inferred)
{{ first().draught() }} // -> Boat.draught (inferred)
\` })
export class Signals { given = input.required<Boat>(); held = signal<Boat | null>(null); first = computed(() => new Boat()); }`,
    'dock/fleet.html': `<p *ngFor="let one of boats; index as i" (click)="one.draught()"> // -> Boat.draught (inferred)
<sea-flag [boat]="one" /> // => references Flag (inferred), references Flag.boat (inferred)
</p>{{ one() }} // -> Fleet.one (inferred)
@if (lead$ | async; as lead) { {{ lead?.draught() }} } // -> Boat.draught (inferred)
@for (one of boats; track one.name) {
<a seaLink>{{ one.name }}</a> } // => references Link (inferred), references Boat.name (inferred)
<b seaLink #field (click)="field.draught(); open = !open"></b> // -> ?draught
<!-- {{ one() }} --> // -> none`,
    'dock/plain.html': '{{ title() }} <sea-flag></sea-flag> // -> Plain.title (inferred)',
    'dock/stray.html': '<sea-flag></sea-flag> // => none',
  }));

test('Razor and Blazor', () =>
  expectEdges({
    'dock/Dock.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>',
    'dock/Sea.cs': `namespace Dock.Sea;
public class Boat { public int Draught() => 1; public string Name { get; set; } }
public class Tides { public int Level() => 1; }
public class BoatsController : Controller {
  public object Show() => View(new Boat()); // -> dock/Views/Boats/Show.cshtml (inferred), Boat
  public object Other() => View("Missing"); // -> none
}`,
    'dock/Views/_ViewImports.cshtml': '@using Dock.Sea\n@inject Tides Tides\n@addTagHelper *, Anything',
    'dock/Views/Boats/Show.cshtml': `@model Boat
@{ var boats = new[] { Model }; }
<p title="@Model.Draught()">it's mail@sea.example</p> // -> Boat.Draught (inferred)
@foreach (var one in boats) {
  <li>Don't @(one.Draught() + 1)</li> // -> Boat.Draught (inferred)
  if (true) { @:@Tides.Level() // -> Tides.Level (inferred)
  } else { <br> }
}
@* @Model.Draught() *@ // -> none
<input asp-for="Name"> // => references Boat.Name (inferred)
<partial name="_Row" /> // -> dock/Views/Shared/_Row.cshtml (inferred)`,
    'dock/Views/Shared/_Row.cshtml': '<p></p>',
    'dock/_Imports.razor': '@using Dock.Sea\n@using Dock.Parts',
    'dock/Parts/Flag.razor': '<i></i>\n@code { [Parameter] public string Title { get; set; } }',
    'dock/Hidden/Pennant.razor': '<i></i>',
    'dock/Pages/Berth.razor.cs': `namespace Dock.Pages;
public partial class Berth {
  void Moor() { Count(); } // -> Berth.Count (inferred)
}`,
    'dock/Pages/Berth.razor': `@inject Tides Tides
<button @onclick="Moor">go</button> // => references Berth.Moor (inferred)
<Flag Title="Moor" /><Pennant /> // -> Flag (inferred)
<Flag Title="Moor" /> // => references Flag.Title (inferred)
@code {
  int Count() => Tides.Level(); // -> Tides.Level (inferred)
}`,
  }));

test('HEEx', () =>
  expectEdges({
    'dock/lib/sea.ex':
      'defmodule Dock.Sea do\n  def tide(n), do: n\n  def render(a), do: a\n  def flag(assigns), do: ~H"<i />"\nend',
    'dock/lib/boat_controller.ex': `defmodule Dock.BoatController do
  def show(conn, _), do: render(conn, :show) # -> dock/lib/boat_html/show.html.heex (inferred), ?render
end`,
    'dock/lib/boat_html.ex': `defmodule Dock.BoatHTML do
  alias Dock.Sea
  embed_templates "boat_html/*"
  @doc """
  ~H"<.hull />" # -> none
  """
  def hull(assigns) do
    ~H"""
    <Sea.flag :for={n <- Sea.tide(1)} title="{knots(1)}" /> # -> Dock.Sea.flag, Dock.Sea.tide
    <%= if knots(1) do %>{knots(2)}<% end %> # -> Dock.BoatHTML.knots
    <script>a = {knots(1)}</script> # -> none
    """
  end
  def knots(n), do: n
end`,
    'dock/lib/boat_html/show.html.heex': `<.hull /> # -> Dock.BoatHTML.hull (inferred)
<p>{Sea.tide(@boat)}</p> # -> Dock.Sea.tide (inferred)
<.live_component module={Sea} id="a" /> # -> Dock.Sea.render (inferred), ?live_component
<.row></.row> # -> dock/lib/boat_html/row.html.heex (inferred)`,
    'dock/lib/boat_html/row.html.heex': '<p></p>',
  }));

test('Astro and MDX', () =>
  expectEdges({
    'dock/sea.ts': 'export function tide(n: number) { return [n]; }',
    'dock/Flag.astro': '<i></i>',
    'dock/berth.astro': `---
import Flag from './Flag.astro'
import {
  tide,
} from './sea'
const levels = tide(1); // -> tide
---
<style>p { color: red }</style>
{levels.length < 2 && levels.map((n) => <p>it's<br><Flag n={tide(n)} /></p><hr>)} // -> tide
<Flag /> // => references Flag
<!-- {tide(2)} --> // -> none`,
    'dock/guide.mdx': `import Flag from './Flag.astro';
import { tide } from './sea';

# Tides {#tides}

<Flag n={tide(1)} /> // -> tide
<Flag /> // => references Flag
Write \`<Flag />\` // => none
\`\`\`
<Flag /> // => none
\`\`\``,
  }));
