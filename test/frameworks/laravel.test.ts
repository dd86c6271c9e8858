import { expect, onTestFinished, test } from 'vitest';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { expectEdges } from '../support/markers';
import { openWorkspace } from '../support/workspace';

const php = (body: string, namespace = 'App') => `<?php namespace ${namespace};
  use Illuminate\\Database\\Eloquent\\{Model, Builder, Factories\\Factory, Relations\\HasMany};
  use Illuminate\\Support\\Facades\\Facade;
  ${body}`;

const models = {
  'pier/Ferry.php': php(`#[ObservedBy([Watch::class])] class Ferry extends Model {
    function crates(): HasMany { return $this->hasMany(Crate::class)->latest(); }
    function captain() { return $this->belongsTo(User::class); }
    function scopeIdle(Builder $query) { $query->old(); } // -> Ferry.old (inferred)
    #[Scope] protected function old($query) {}
    function getFullNameAttribute() {}
    function tons() {}
  }`),
  'pier/others.php': php(`class Crate extends Model {
      function scopeHeavy($query) {}
      function open() {}
      function newEloquentBuilder($query) { return new CrateQuery($query); }
    }
    class CrateQuery extends Builder { function sealed(): self { return $this; } }
    class User extends Model { function greet() {} }
    class Watch { function created() {} function deleted() {} }
    class FerryPolicy { function viewAny() {} }
    class FerryFactory extends Factory { function definition() {} function rusty(): static { return $this; } }
    class Ledger { static function all(): Builder { return Ferry::query(); } }
    class Horn { function blow() {} }
    class Bell { function blow() {} }
    class Alarm extends Facade { static function getFacadeAccessor(): string { return 'alarm'; } }
    class Stray { static function getFacadeAccessor() { return Horn::class; } }`),
  'pier/boot.php': php(`$app->singleton('alarm', fn () => new Horn());`),
};

test('facades, the container, Eloquent, factories, observers and policies', () =>
  expectEdges({
    ...models,
    'pier/use.php': php(`function go(Ferry $ferry) {
      Alarm::blow(); // -> Horn.blow (inferred)
      Stray::blow(); // -> ?blow
      app('alarm')->blow(); // -> Horn.blow (inferred)
      \\Facades\\App\\Bell::blow(); // -> Bell.blow (inferred)
      $ferry->captain->greet(); // -> Ferry.captain (inferred), User.greet (inferred)
      $ferry->full_name; // -> Ferry.getFullNameAttribute (inferred)
      $ferry->tons; // -> none
      $ferry->crates()->heavy()->sealed()->first()->open(); // -> Ferry.crates, Crate.scopeHeavy (inferred), CrateQuery.sealed (inferred), ?first, Crate.open (inferred)
      foreach ($ferry->crates as $crate) $crate->open(); // -> Ferry.crates (inferred), Crate.open (inferred)
      Ledger::all()->scopes('idle'); // -> Ledger.all, ?scopes, Ferry.scopeIdle (inferred)
      Ferry::whereHas('crates', fn ($q) => $q->heavy()); // -> ?whereHas, Crate.scopeHeavy (inferred)
      Ferry::with(['captain:id']); // => references Ferry, references Ferry.captain (inferred)
      Ferry::factory()->rusty()->make()->tons(); // -> ?factory, FerryFactory.rusty (inferred), ?make, FerryFactory.definition (inferred), Ferry.tons (inferred)
      $ferry->delete(); // -> ?delete, Watch.deleted (inferred)
      Ferry::query()->delete(); // -> ?query, ?delete
      auth()->user()->greet(); // -> User.greet (inferred)
      Gate::allows('view-any', Ferry::class); // -> FerryPolicy.viewAny (inferred)
    }
    function blind($any) {
      $any->idle(); // -> ?idle, ?scopeIdle
      $any->scopes(['heavy']); // -> ?scopes, ?scopeHeavy
      $any->full_name; // -> ?getFullNameAttribute
    }
    function either(Ferry|Crate $thing) {
      $thing->captain->greet(); // -> Ferry.captain (inferred), User.greet (inferred)
    }
    /** @param \\Illuminate\\Support\\Collection<int, Crate> $crates */
    function unpack(\\Illuminate\\Support\\Collection $crates) {
      foreach ($crates as $crate) $crate->open(); // -> Crate.open (inferred)
    }`),
  }));

test('jobs, events, mail, commands and routes', () =>
  expectEdges({
    'pier/all.php': php(`class Sweep implements \\Illuminate\\Contracts\\Queue\\ShouldQueue { function handle() {} }
      class Plain { function handle() {} }
      class Docked { use \\Illuminate\\Foundation\\Events\\Dispatchable; }
      class Left {}
      class Log { function note() {} }
      class Events { protected $listen = [Left::class => [Plain::class, [Log::class, 'note']]]; }
      class Letter extends \\Illuminate\\Mail\\Mailable { function content() {} }
      class Ping extends \\Illuminate\\Notifications\\Notification { function toMail() {} }
      class Tidy extends \\Illuminate\\Console\\Command { protected $signature = 'pier:tidy {--all}'; function handle() {} }
      class Desk { function index() {} function edit() {} function __invoke() {} }`),
    'pier/Wave.php': php('class Wave { function handle(\\App\\Docked $event) {} }', 'App\\Listeners'),
    'pier/use.php': php(`Sweep::dispatchSync(); // -> ?dispatchSync, Sweep.handle (inferred)
      Bus::chain([$job = new Sweep()]); // -> Sweep, Sweep.handle (inferred)
      $router->dispatch(new Plain()); // -> ?dispatch, Plain
      Docked::dispatch(); // -> ?dispatch, Wave.handle (inferred)
      Event::listen(function (Left $event) {});
      event(new Left()); // -> Left, on Left (inferred), Plain.handle (inferred), Log.note (inferred)
      Mail::to('a')->send(new Letter()); // -> Letter, Letter.content (inferred)
      $user->notify(new Ping()); // -> ?notify, Ping, Ping.toMail (inferred)
      Artisan::call('pier:tidy --all'); // -> Tidy.handle (inferred)
      Route::get('/a', 'Desk@edit'); // -> Desk.edit (inferred)
      Route::get('/b', Desk::class); // -> Desk.__invoke (inferred)
      Route::apiResource('c', Desk::class); // -> Desk.index (inferred)
      Route::controller(Desk::class)->group(function () {
        Route::get('/d', 'edit'); // -> Desk.edit (inferred)
      });`),
  }));

test("Symfony's messages and events", () =>
  expectEdges({
    'pier/all.php': php(`class Sail {} class Docked { const NAME = 'docked'; }
      #[AsMessageHandler] class Crew { function __invoke(Sail $order) {} }
      class Idler { function __invoke(Sail $order) {} }
      class Port {
        static function getSubscribedEvents(): array { return [Docked::class => ['tie', 5], Docked::NAME => 'log']; }
        function tie() {}
        function log() {}
        #[AsEventListener] function wave(Docked $event) {}
      }
      $bus->dispatch(new Sail()); // -> ?dispatch, Sail, Crew.__invoke (inferred)
      $events->dispatch(new Docked()); // -> ?dispatch, Docked, Port.tie (inferred), Port.wave (inferred)
      $events->dispatch(new Docked(), Docked::NAME); // -> ?dispatch, Docked, Port.log (inferred)`),
  }));

test('an edited relation, binding or accessor is followed', async () => {
  const use = php('Alarm::blow(); Ferry::first()->crates->first()->open();');
  const workspace = await openWorkspace({ ...models, 'pier/use.php': use });
  onTestFinished(() => workspace.close());
  const edits = [
    ['pier/Ferry.php', 'Crate::class', 'User::class'],
    ['pier/boot.php', 'Horn', 'Bell'],
    ['pier/others.php', "return 'alarm'", 'return Horn::class'],
  ];
  for (const [key, from, to] of edits) {
    await workspace.write({ [key]: models[key].replace(from, to) });
    expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
  }
});
